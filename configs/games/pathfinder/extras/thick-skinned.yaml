about: An enhancement bonus to natural armor.
marks:
  thick-skinned: {changes: {usual_ac: 1}}
