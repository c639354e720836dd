"""This package plays fights, one or many, and works out figures with confidence intervals."""
