about: +1 to hit, for one attack.
marks:
  guided: {attack: 1, ends_on: attack}
