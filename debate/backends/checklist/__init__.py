"""Reviews a spec by rules, with no model."""
