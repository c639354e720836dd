about: Damage reduction 5/evil.
marks:
  righteous: {told_as: is under righteous might, resist: {weapons: 5 unless evil}}
