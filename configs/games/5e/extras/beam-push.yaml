about: How many feet a beam of its eldritch blast pushes.
terms:
  beam_push: 0
