"""From her decisions to edits of the spec."""
