"""Each command is a module. It imports its work inside its function, so that --help is quick."""
