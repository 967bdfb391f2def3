"""The use cases. Each takes a viewer first, and reads, changes or lists nothing without checking the owner."""
