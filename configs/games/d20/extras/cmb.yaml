about: The numbers for tripping and holding, where a stat block leaves them out.
terms:
  cmb: block.cmb if block.has_cmb else fighting_skill + str_bonus - size_modifier
  cmd: block.cmd if block.has_cmd else 10 + fighting_skill + str_bonus + dex_bonus - size_modifier
  fighting_skill: thac0_of_no_bonus - block.thac0 if block.has_thac0 else base_attack
