about: An enhancement bonus to natural armor.
marks:
  thick-skinned: {told_as: "has +{amount} natural armor", changes: {usual_ac: 1}}
