"""Getting a document into the paste box."""


def show_upload(box_key: str) -> dict[str, bytes]:
    """Returns the files to keep with the round: `original` for the one that the text in the box was read from."""
    return {}
