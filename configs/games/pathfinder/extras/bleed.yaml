about: Loses this many hit points as each of its turns starts, until it is healed. Only the worst bleed counts.
marks:
  bleed: {every: next_turn_in, then: {bleed: amount}, ends_on: healing}
