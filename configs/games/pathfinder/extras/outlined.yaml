about: It gains nothing from being invisible, blurred or displaced.
marks:
  outlined: {told_as: is outlined by faerie fire, changes: {concealment: -100}}
