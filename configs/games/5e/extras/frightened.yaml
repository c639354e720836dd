about: >
  Disadvantage on attack rolls and checks, and it cannot move closer to the source of its fear. The source is taken to
  be in sight until it falls.
requires: [common-terms]
marks:
  frightened:
    harmful: true
    keeps_away: true
    changes: {disadvantage: 1, check_disadvantage: 1}
    ends_on: giver falls
    type: fear
