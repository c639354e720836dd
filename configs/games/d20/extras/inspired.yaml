about: A bonus to hit and to damage.
marks:
  inspired: {attack: 1, damage: 1}
