"""This package finds what one step of each of a member's numbers is worth."""
