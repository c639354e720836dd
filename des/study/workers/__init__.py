"""This package plays batches of fights, on this machine or a cluster, and returns samples."""
