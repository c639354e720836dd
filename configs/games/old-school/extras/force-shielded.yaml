about: Its AC is no worse than 2 against missiles, and 4 against other attacks.
marks:
  force-shielded:
    missile_ac: max(0, 17 - usual_ac)
    melee_ac: max(0, 15 - usual_ac)
