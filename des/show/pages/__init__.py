"""This package makes the offline HTML pages of a fight and of a study."""
