about: It gains nothing from being invisible.
marks:
  exposed: {told_as: is plainly outlined, changes: {concealment: -100}}
