"""The command line is a thin layer over the Python API."""
