about: Above 0, it casts no spell as a reaction.
terms:
  casting_barred: 0
