"""This package works out what each option is worth, by trying the rules themselves."""
