about: Grappled by something that is no creature.
requires: [grappled]
marks:
  ensnared: {forbids: move, changes: {in_grapple: 1}, type: grappled}
