about: Damage reduction 10/adamantine.
marks:
  stone-skinned: {told_as: is under stoneskin, resist: {weapons: 10 unless adamantine}}
