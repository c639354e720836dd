about: It flies out of reach without giving an opening.
keys:
  member: {flyby: false}
