about: It bears a curse, whose spell says what that does.
marks:
  hexed: {harmful: true}
