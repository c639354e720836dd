about: A spell that is aimed at creatures, though it has an `area` to pick them from.
keys:
  spell: {picks_targets: false}
