about: Damage reduction 5/evil.
marks:
  righteous: {resist: {weapons: 5 unless evil}}
