about: Its club or quarterstaff is +1, and rolls 1d6 more.
terms:
  is_oak: type in ('club', 'quarterstaff') and magic_bonus == 0
marks:
  oak-armed: {told_as: has a shillelagh}
wraps:
  weapon_enhancement: max(weapon_enhancement, is_oak and oak_armed)
  weapon_harm: weapon_harm + (1d6 if is_oak and oak_armed else 0)
