about: Cannot move.
marks:
  among-thorns: {forbids: move, type: hampered}
