about: Cover does not help a save against this spell.
keys:
  spell: {ignores_cover: false}
