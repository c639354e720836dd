about: As invisible, but an attack does not end it.
marks:
  vanished: {changes: {concealment: 1}}
