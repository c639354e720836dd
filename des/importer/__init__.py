"""From stat blocks, as people paste them, to entries of a catalog."""
