"""This package finds how each side's chance of winning changes through one fight."""
