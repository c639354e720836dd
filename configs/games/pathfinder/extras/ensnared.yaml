about: Grappled by something that is no creature.
requires: [grappled]
marks:
  ensnared: {told_as: is grappled, forbids: move, changes: {in_grapple: 1}, type: grappled}
