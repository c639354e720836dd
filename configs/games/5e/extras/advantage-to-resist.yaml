about: If this holds, the target of a spell has advantage on its save.
keys:
  spell: {advantage_to_resist: false}
