about: Attacks on it are at -1, and it has +1 to saves.
requires: [cold-warded, fire-warded, invisible]
marks:
  evil-warded: {told_as: is under protection from evil, ac: 1, changes: {save_modifier: 1}}
# It does not add to another spell's help with the same roll.
wraps:
  against_melee: against_melee - (evil_warded if invisible else 0)
  against_missiles: against_missiles - (evil_warded if invisible else 0)
  lesser_ward: lesser_ward + (evil_warded if fire_warded or cold_warded else 0)
