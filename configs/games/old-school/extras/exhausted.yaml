about: At -2 to hit, to damage and to AC.
marks:
  exhausted: {attack: -2, damage: -2, ac: -2}
