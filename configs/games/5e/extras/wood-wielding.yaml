about: Its club or quarterstaff counts as magic, and uses its casting bonus in place of Str, and a d8 for damage.
terms:
  has_enchanted_wood: wood_wielding and type in ('club', 'quarterstaff')
marks:
  wood-wielding: {told_as: has a shillelagh}
wraps:
  strikes_as_magic: strikes_as_magic or has_enchanted_wood
  weapon_to_hit: weapon_to_hit + (max(0, casting_bonus - str_bonus) if has_enchanted_wood else 0)
  weapon_harm: >
    1d8 + max(casting_bonus, str_bonus) + magic_bonus + weapon_damage_modifier if has_enchanted_wood else weapon_harm
order: -1
