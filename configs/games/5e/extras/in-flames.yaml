about: It is in a zone whose spell says what happens.
marks:
  in-flames: {}
  in-flames-this-turn: {quiet: true}
