about: As invisible, but an attack does not end it.
marks:
  vanished: {told_as: is invisible, changes: {concealment: 1}}
