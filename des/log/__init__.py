"""This package defines the log's events, writes and reads logs, and runs SQL over them."""
