about: Has +2 to saves against cold, and takes 1 point less from it.
marks:
  cold-warded: {told_as: is under resist cold, resist: {cold: 1}, saves_against: {cold: 2}}
