about: On half of its turns it only strikes someone beside it.
requires: [confused]
marks:
  discordant:
    told_as: is under song of discord
    type: mind
    every: next_turn_in
    then:
      if: not cannot_act and 1d2 == 1
      gives: {mark: raving, lasts: turn_length if turn_length else ruleset.round}
      then: {to: others, within: 5, budget: 1, price: 1, then: strike}
