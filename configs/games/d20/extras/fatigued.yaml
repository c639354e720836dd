about: At -1 to hit, to damage and to AC.
marks:
  fatigued: {attack: -1, damage: -1, ac: -1}
