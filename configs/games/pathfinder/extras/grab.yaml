about: >
  A rider. Its CMB + 4 against the target's CMD holds a target that is no larger. Each round the holder rolls at +5 to
  keep its hold, and the victim tries to escape. Neither roll takes an action.
requires: [cmb, constrict, escape, grappled]
terms:
  grab_bonus: 4
  cmb_to_grab: cmb + (block.cmb_more_to_grapple if block.has_cmb_to_grapple else grab_bonus)
  cmd_against_grab: cmd + block.cmd_more_against_grapple + cmd_modifier
rolls:
  grapple-check:
    let:
      edge: 0
      roll: 1d20
      total: roll + cmb_to_grab + melee_attack_modifier - spent_on_the_hit + grapple_penalty + edge
      dc: target.cmd_against_grab
    succeeds: target.helpless or roll == 20 or (roll > 1 and total >= dc)
  grab:
    needs: not (target.grappled or target.immune_to_grappled) and target.size_modifier >= size_modifier
    then:
      roll: grapple-check
      then:
        - gives: grappled
        - {to: me, gives: grappling}
        - if: constrict > 0
          name: constrict
          harm: constrict - target.damage_reduction
          type: bludgeoning
          counts_as: natural
        - after: 1 round
          if: target.up and target.grappled and not cannot_act
          then:
            roll: grapple-check
            with: {edge: 5}
            needs: target.distance <= max(10, reach)
            then: {roll: escape, with: {dc: cmd_against_grab}, then: {removes: grappled}, else: again}
            else: [{to: me, tell: loses its hold}, {removes: grappled}]
