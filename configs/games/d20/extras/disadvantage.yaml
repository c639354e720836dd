about: The opposite of advantage.
requires: [advantage]
terms:
  disadvantage: 0
  grants_disadvantage: 0
  save_disadvantage: 0
  str_save_disadvantage: 0
  dex_save_disadvantage: 0
