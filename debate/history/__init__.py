"""A visitor's rounds taken together."""
