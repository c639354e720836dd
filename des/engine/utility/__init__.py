"""What each option is worth, worked out by trying the rules themselves."""
