about: The numbers for tripping and holding. Conditions change them as they do attack rolls and AC.
terms:
  cmb: >
    block.cmb if block.has_cmb
    else fighting_skill + (dex_bonus if size_modifier >= 2 else str_bonus) - size_modifier + more_cmb
  cmd: block.cmd if block.has_cmd else 10 + fighting_skill + str_bonus + dex_bonus - size_modifier + more_cmd
  fighting_skill: thac0_of_no_bonus - block.thac0 if block.has_thac0 else base_attack
  cmd_modifier: str_shift + melee_ac_modifier - guard_lost - levels_lost + shielded - open_to_maneuvers
