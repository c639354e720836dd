about: It is in a zone whose spell says what happens.
marks:
  in-moonlight: {}
  in-moonlight-this-turn: {quiet: true}
