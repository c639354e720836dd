about: Its weapons do 1d4 more damage, and it has advantage on Str saves.
requires: [advantage]
marks:
  enlarged: {changes: {str_save_advantage: 1}}
wraps:
  weapon_harm: weapon_harm + (1d4 if enlarged else 0)
