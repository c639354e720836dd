about: Cannot move.
marks:
  among-thorns: {told_as: is among thorns, forbids: move, type: hampered}
