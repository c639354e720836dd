about: Is inside a poisonous cloud.
marks:
  fogbound: {}
