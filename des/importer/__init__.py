"""The importer turns stat blocks, as people paste them, into entries of a catalog."""
