about: >
  On each turn it acts as usual, babbles, hurts itself, or strikes someone beside it, with equal chances. If it has been
  attacked it fights back instead, which is played as acting as usual. It does not walk to the nearest creature.
marks:
  confused:
    type: mind
    triggers:
      first-fit: {when: start, if: not turn_length, then: {roll: confusion}, quiet: true}
      next-fit: {every: next_turn_in, then: {roll: confusion}, quiet: true}
      provoked: {when: attacked, then: {gives: {mark: lashing-back, lasts: until_turn_ends}}, quiet: true}
  lashing-back: {quiet: true}
  raving: {forbids: everything, quiet: true}
rolls:
  confusion:
    let: {fit: 1 if lashing_back or cannot_act else 1d4}
    then:
      - {if: fit > 1, gives: {mark: raving, lasts: turn_length if turn_length else ruleset.round}}
      - {if: fit == 2, tell: babbles}
      - {if: fit == 3, name: own blow, harm: "max(1, 1d8 + str_bonus + str_shift)"}
      - {if: fit == 4, then: {to: others, within: 5, budget: 1, price: 1, then: strike}}
wraps:
  is_too_busy: is_too_busy or (confused and not lashing_back)
requires: [opportunity-attacks]
