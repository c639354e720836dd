about: Its weapons do 1d4 less damage, and it has disadvantage on Str saves.
requires: [disadvantage]
marks:
  reduced: {harmful: true, changes: {str_save_disadvantage: 1}}
wraps:
  weapon_harm: max(1, weapon_harm - 1d4) if reduced else weapon_harm
