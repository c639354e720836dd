about: The same as being exhausted.
marks:
  fatigued: {attack: -2, damage: -2, ac: -2}
