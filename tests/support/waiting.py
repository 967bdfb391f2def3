import time


def until(condition, seconds=30):
    """Wait for something that another thread or process does."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return result
