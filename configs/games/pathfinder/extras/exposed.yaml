about: It gains nothing from being invisible.
marks:
  exposed: {told_as: is unable to turn invisible, changes: {concealment: -100}}
