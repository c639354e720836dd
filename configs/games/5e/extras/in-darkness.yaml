about: As in fog.
requires: [common-terms]
marks:
  in-darkness:
    harmful: true
    changes:
      {advantage: 1, disadvantage: 1, grants_advantage: 1, grants_disadvantage: 1, concealment: 1, sightless: 1}
