about: The check for a bull rush, an overrun or an awesome blow, and the attacks of opportunity that go with them.
requires: [cmb, guided, invisible, sanctified, sure-striking, trip]       # `trip` has the ranks of sizes
terms:
  can_maneuver: not cannot_attack and target.size_rank <= size_rank + 1
  # An agent that is only weighing the action is in no phase. So it sees no gain, and a maneuver takes an order.
  is_maneuvering: phase == 'maneuver'
  cmd_against_maneuvers: cmd + cmd_modifier
rolls:
  maneuver:
    needs: not is_foiled
    let:
      edge: 0
      resistance: 0
      roll: 20 if target.helpless else 1d20
      total: roll + cmb + melee_attack_modifier + edge - hurt_in_action
      dc: target.cmd_against_maneuvers + resistance
    succeeds: target.helpless or roll == 20 or (roll > 1 and total >= dc)
    tells: [total, dc]
    then: &as_an_attack {to: me, removes: [invisible, sanctified, sure-striking, guided]}
    else: *as_an_attack
marks:
  left-open: {quiet: true}
  # Only the one who strikes can make a strike, so it gets this mark, and looks for an enemy who is left open.
  seeing-an-opening:
    quiet: true
    triggers:
      attack for an opening:
        when: start
        quiet: true
        then:
          to: enemies
          within: 30
          if: >
            opportunity_attacks and target.left_open and openings > 0 and can_seize_opening and target.distance <= reach
          then:
            - {to: me, tell: makes an attack of opportunity, spend: {openings: 1}}
            - strike
