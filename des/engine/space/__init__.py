"""This package answers questions of distance, sight, routes and areas. It moves nobody."""
