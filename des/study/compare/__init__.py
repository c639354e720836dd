"""This package compares the logged fights of two variants."""
