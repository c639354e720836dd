about: If this holds, a spell's attack roll has advantage.
requires: [advantage]
keys:
  spell: {advantage_to_hit: false}
wraps:
  advantage: advantage + advantage_to_hit
