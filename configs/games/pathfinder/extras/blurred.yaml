about: Concealed. One hit in five misses it.
marks:
  blurred: {}
wraps:
  sight_miss_chance: max(sight_miss_chance, 20 if target.blurred and target.concealment >= 0 else 0)
