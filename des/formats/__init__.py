"""This package defines what each kind of file may say, as pydantic models."""
