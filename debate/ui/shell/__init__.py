"""The frame around every page: the process, the door and who is looking."""
