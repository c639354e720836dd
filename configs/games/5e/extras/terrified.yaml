about: It is frightened, and does nothing but run.
requires: [common-terms]
marks:
  terrified:
    told_as: is fleeing in fear
    flees: true
    forbids: [attack, cast, use]
    changes: {disadvantage: 1, check_disadvantage: 1}
    type: [frightened, fear]
