about: >
  It has no reactions, and rolls a d10 for each turn. On 1 to 6 it does nothing, on 7 or 8 it strikes someone beside it
  at random, and otherwise it acts as usual. On a 1 the book has it wander.
requires: [common-terms, halted]
marks:
  confused:
    harmful: true
    changes: {reactions_lost: 1}
    triggers:
      confusion:
        every: next_turn_in
        quiet: true
        then:
          let: {fit: 1d10}
          if: up and fit <= 8
          gives: {mark: halted, lasts: one_turn}
          # The budget covers only one price, which is the lowest.
          then: {if: fit >= 7, then: {to: others, within: 5, budget: 200, price: 100 + 1d100, then: strike}}
