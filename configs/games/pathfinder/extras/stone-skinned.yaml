about: Damage reduction 10/adamantine.
marks:
  stone-skinned: {resist: {weapons: 10 unless adamantine}}
