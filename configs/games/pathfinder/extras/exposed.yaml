about: It gains nothing from being invisible.
marks:
  exposed: {changes: {concealment: -100}}
