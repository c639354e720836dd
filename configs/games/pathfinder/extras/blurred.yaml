about: Concealed. One hit in five misses it.
marks:
  blurred: {told_as: is under blur}
wraps:
  sight_miss_chance: max(sight_miss_chance, 20 if target.blurred and not target.outlined else 0)
