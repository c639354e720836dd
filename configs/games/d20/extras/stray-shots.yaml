about: An option. A shot that misses may stray toward each other one on its line, and is then rolled against that one.
options:
  stray_shots: [false, true]
  stray_chance: 25                # in percent
terms:
  shot_strays: stray_shots and 1d100 <= stray_chance
