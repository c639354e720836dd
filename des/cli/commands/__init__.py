"""One module a command. Each imports its work inside its function, so that --help is quick."""
