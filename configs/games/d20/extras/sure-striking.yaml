about: +20 to hit, for one attack.
marks:
  sure-striking: {attack: 20, ends_on: attack}
