about: An enhancement bonus to armor.
marks:
  vested: {changes: {usual_ac: 1}}
