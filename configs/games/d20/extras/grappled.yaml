about: Cannot move, at -2 to hit and AC, until its holder falls or cannot act.
marks:
  grappled: {forbids: move, attack: -2, ac: -2, ends_on: giver cannot act}
