"""This package holds what actions and triggers do as they take effect."""
