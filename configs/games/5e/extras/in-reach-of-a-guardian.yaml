about: It is in a zone whose spell says what happens.
marks:
  in-reach-of-a-guardian: {}
  in-reach-of-a-guardian-this-turn: {quiet: true}
