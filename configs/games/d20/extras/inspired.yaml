about: A bonus to hit and to damage.
marks:
  inspired: {told_as: "has +{amount} to hit and damage", attack: 1, damage: 1}
