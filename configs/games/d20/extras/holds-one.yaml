about: While this weapon holds a victim, it cannot be used on anyone else.
requires: [grappled, restrained]
keys:
  weapon: {holds_one: false}
  spell: {holds_one: false}
terms:
  is_in_a_hold: grappled or restrained
marks:
  gripping: {quiet: true}
riders:
  grip:
    if: holds_one and not gripping
    next_wave: true               # by when the hit's own hold has been given
    then:
      if: target.up and target.is_in_a_hold
      then:
        - {to: me, gives: gripping}
        - after: target.next_turn_in + 1      # just after each try to escape
          if: target.up and target.is_in_a_hold
          then: again
          else: {to: me, removes: gripping}
triggers:
  grip-ends: {when: fells, if: gripping and target.is_in_a_hold, then: {removes: gripping}, quiet: true}
wraps:
  can_use: can_use and not (holds_one and gripping and not target.is_in_a_hold)
