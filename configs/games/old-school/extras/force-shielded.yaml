about: Its AC is no worse than 2 against missiles, and 4 against other attacks.
marks:
  force-shielded:
    told_as: has a magic shield
    missile_ac: max(0, 17 - usual_ac)
    melee_ac: max(0, 15 - usual_ac)
# That holds even while a shield on its arm does not count.
wraps:
  against_missiles: against_missiles + (max(0, guard_lost - max(0, usual_ac - 17)) if force_shielded else 0)
  against_melee: against_melee + (max(0, guard_lost - max(0, usual_ac - 15)) if force_shielded else 0)
