"""The plan is what a fight is played from. It never changes in play, so all fights share it."""
