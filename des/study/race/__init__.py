"""This package races two actions, to find which lands first at each head start."""
