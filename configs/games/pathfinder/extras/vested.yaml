about: An enhancement bonus to armor.
marks:
  vested: {told_as: is under magic vestment, changes: {usual_ac: 1}}
