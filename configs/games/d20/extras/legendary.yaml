about: What a weapon or a power costs as a legendary action.
keys:
  weapon: {legendary: 0}
  spell: {legendary: 0}
