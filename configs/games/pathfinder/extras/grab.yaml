about: >
  A rider. Its CMB + 4 against the target's CMD holds a target that is no larger. With turns, a holder that can
  constrict, rake or the like spends its standard action on a roll at +5 to keep its hold and do damage. Any other lets
  go, to attack again. On a timeline, the holder and the victim each roll once a round, and neither takes any time.
requires: [cmb, constrict, escape, grappled]
terms:
  grab_bonus: 4
  cmb_to_grab: cmb + (block.cmb_more_to_grapple if block.has_cmb_to_grapple else grab_bonus)
  cmd_against_grab: cmd + block.cmd_more_against_grapple + cmd_modifier
  gains_by_holding: constrict > 0 or rake > 0 or swallow > 0 or blood_drain > 0 or death_roll > 0
  escape_bonus: max(cmb, fighting_skill + dex_bonus)
rolls:
  escape-check:
    by: target
    let: {dc: 0, roll: 1d20, total: roll + target.escape_bonus}
    succeeds: roll == 20 or total >= dc
    tells: [total, dc]
    then: {tell: breaks free, removes: grappled}
  keep-hold:
    then:
      after: next_turn_in
      if: target.up and target.grappled and grappling
      then:
        if: gains_by_holding and target.distance <= max(10, reach)
        else: [{to: me, tell: lets go}, {removes: grappled}]
        then:
          - {to: me, gives: {mark: wrestling, lasts: turn_length}}
          - roll: grapple-check
            with: {edge: 5}
            else: [{to: me, tell: loses its hold}, {removes: grappled}]
            then:
              - {to: me, tell: spends its action on the hold}
              - {if: weapon.does_harm, harm: "max(1, weapon_harm) - dr_to_beat", type: same}
              - roll: squeeze
              - again
  struggle:
    about: The victim tries if the hold will last, and it either has a fair chance or cannot use its weapon.
    then:
      after: target.next_turn_in
      only_one: escape from a grab
      if: target.up and target.grappled and grappling
      then:
        - if: not target.cannot_act and (target.needs_both_hands or target.escape_bonus + 11 >= cmd_against_grab)
          then:
            - gives: {mark: wrestling, lasts: turn_length}
            - {roll: escape-check, with: {dc: cmd_against_grab}}
        - again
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
        - if: turn_length
          then: [{roll: keep-hold}, {if: gains_by_holding, roll: struggle}]
          else:
            after: 1 round
            if: target.up and target.grappled and not cannot_act
            then:
              roll: grapple-check
              with: {edge: 5}
              needs: target.distance <= max(10, reach)
              then: {roll: escape, with: {dc: cmd_against_grab}, then: {removes: grappled}, else: again}
              else: [{to: me, tell: loses its hold}, {removes: grappled}]
