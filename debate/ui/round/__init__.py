"""A round's screen."""
