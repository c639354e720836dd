about: It does half damage with weapons that use Str.
requires: [finesse, wood-wielding]
terms:
  uses_str: >
    (melee or kind == 'thrown') and weapon_ability <= str_bonus
    and not (has_enchanted_wood and casting_bonus > str_bonus)
marks:
  enfeebled: {told_as: is under ray of enfeeblement, harmful: true}
wraps:
  weapon_harm: weapon_harm // (2 if enfeebled and uses_str else 1)
order: 1
