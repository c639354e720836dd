about: A rider. Its CMB + 4 against the target's CMD holds the target, who tries to escape each round.
requires: [cmb, constrict, escape, grappled]
terms:
  grab_bonus: 4
  cmb_to_grab: cmb + (block.cmb_more_to_grapple if block.has_cmb_to_grapple else grab_bonus)
  cmd_against_grab: cmd + block.cmd_more_against_grapple
rolls:
  grab:
    needs: not (target.grappled or target.immune_to_grappled) and target.size_modifier >= size_modifier
    let: {total: save_roll + cmb_to_grab, dc: target.cmd_against_grab}
    succeeds: target.helpless or total >= dc
    then:
      - gives: grappled
      - {if: constrict > 0, name: constrict, harm: constrict - target.damage_reduction, type: bludgeoning, counts_as: natural}
      - after: 1 round
        if: target.up and target.grappled and not cannot_act
        then:
          if: target.distance > max(10, reach)
          then: [{to: me, tell: loses its hold}, {removes: grappled}]
          else: {roll: escape, with: {dc: cmd_against_grab}, then: {removes: grappled}, else: again}
