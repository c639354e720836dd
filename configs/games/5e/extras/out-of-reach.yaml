about: >
  Above 0, it is on another plane or behind a barrier. Others cannot aim at it, their spells and powers pass it by, and
  auras reach it no more than its own reach them.
terms:
  out_of_reach: 0
  is_beyond_reach: target.out_of_reach and target.distance > 0
wraps:
  can_use: can_use and (spell.area or not is_beyond_reach)
  is_resisted: is_resisted or is_beyond_reach
