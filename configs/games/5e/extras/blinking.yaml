about: Half the time, it cannot attack or be harmed from the end of its turn to the start of its next.
requires: [common-terms, grappled, out-of-reach]
marks:
  blinking:
    told_as: is under blink
    harmful: false
    triggers:
      blink:
        when: start
        every: next_turn_in
        quiet: true
        then: {after: turn_length, if: blinking and 1d20 >= 11, gives: {mark: blinking-out, lasts: until_turn_starts}}
  blinking-out:
    told_as: is on the Ethereal Plane
    forbids: attack
    changes: {out_of_reach: 1, loses_grip: 1}
    immune: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
    triggers:
      slips away: {when: start, then: {removes: grappled}, quiet: true}
