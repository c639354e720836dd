about: Is inside a poisonous cloud.
marks:
  fogged: {}
