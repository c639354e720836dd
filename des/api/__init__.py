"""This package holds the functions that users call, and the results that they return."""
