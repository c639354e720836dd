about: One ranged hit in five misses it.
marks:
  arrow-warded: {told_as: is under entropic shield}
wraps:
  miss_chance: max(miss_chance, 20 if is_ranged and target.arrow_warded else 0)
