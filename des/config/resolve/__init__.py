"""This package gathers all that a scenario names into one document that needs no other file."""
