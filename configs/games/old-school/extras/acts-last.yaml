about: It always loses initiative under `rounds`, as a zombie does.
keys:
  member: {acts_last: false}
