about: Half speed, in a zone whose spell says what else happens.
marks:
  in-a-ring-of-spirits: {told_as: is among spirit guardians, changes: {speed: -speed / 2}}
  in-a-ring-of-spirits-this-turn: {quiet: true}
