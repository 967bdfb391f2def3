"""Runs formats in the background, within budget, and records all that happens."""
