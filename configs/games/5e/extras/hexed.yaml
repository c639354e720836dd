about: It bears a curse, whose spell says what that does.
marks:
  hexed: {told_as: is under bestow curse, harmful: true}
