about: +20 to hit, for one attack.
marks:
  sure-striking: {told_as: is under true strike, attack: 20, ends_on: attack}
