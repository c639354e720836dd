about: As in fog, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  in-poison-fog:
    changes:
      {advantage: 1, disadvantage: 1, grants_advantage: 1, grants_disadvantage: 1, concealment: 1, sightless: 1}
  in-poison-fog-this-turn: {quiet: true}
