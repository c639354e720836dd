about: It is in a zone whose spell says what happens.
marks:
  in-scorching-heat: {}
