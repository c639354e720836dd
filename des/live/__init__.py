"""This package runs a fight with people in it, saves it, and serves its pages."""
