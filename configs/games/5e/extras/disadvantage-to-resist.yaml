about: If this holds, the target of a spell has disadvantage on its save.
keys:
  spell: {disadvantage_to_resist: false}
