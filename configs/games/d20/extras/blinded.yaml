about: At -4 to hit and -2 AC, with no Dex bonus. Gazes do not reach it.
marks:
  blinded: {attack: -4, ac: -2, changes: {off_guard: 1}}
