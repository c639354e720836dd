about: It does half damage with weapons that use Str.
requires: [finesse]
terms:
  uses_str: (melee or kind == 'thrown') and not (finesse and dex_bonus > str_bonus)
marks:
  enfeebled: {told_as: is under ray of enfeeblement, harmful: true}
wraps:
  weapon_harm: weapon_harm // (2 if enfeebled and uses_str else 1)
order: 1
