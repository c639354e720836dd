about: A spell's penalty to the save against it.
keys:
  spell: {save_penalty: 0}
wraps:
  difficulty: difficulty + save_penalty
