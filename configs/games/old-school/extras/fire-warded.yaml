about: Has +2 to saves against fire, and takes 1 point less from it.
marks:
  fire-warded: {told_as: is under resist fire, resist: {fire: 1}, saves_against: {fire: 2}}
