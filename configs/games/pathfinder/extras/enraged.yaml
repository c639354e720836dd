about: A morale bonus of 2 to Str and Con and of 1 to Will saves, at -2 AC. It cannot cast.
marks:
  enraged: {ac: -2, forbids: cast, changes: {str_shift: 1, con_shift: 1, will_modifier: 1}, type: mind}
