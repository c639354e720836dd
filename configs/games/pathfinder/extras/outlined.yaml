about: It gains nothing from being invisible, blurred or displaced.
marks:
  outlined: {changes: {concealment: -100}}
