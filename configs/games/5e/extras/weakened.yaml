about: Disadvantage on attack rolls, checks and Str saves. The book limits the first two to those that use Str.
requires: [common-terms]
marks:
  weakened: {harmful: true, changes: {disadvantage: 1, check_disadvantage: 1, str_save_disadvantage: 1}}
