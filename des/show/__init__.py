"""This package does all presentation: tables, the story, timings, plots, bars and pages."""
