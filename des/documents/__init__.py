"""This package reads YAML into values that remember their lines, and reports errors in them."""
