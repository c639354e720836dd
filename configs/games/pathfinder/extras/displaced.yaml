about: Half of the hits on it miss.
marks:
  displaced: {told_as: is under displacement}
wraps:
  sight_miss_chance: max(sight_miss_chance, 50 if target.displaced and not target.outlined else 0)
