about: >
  A hit with a weapon that `hangs_on` holds with no roll. The victim cannot move and takes `hold_damage` each round, and
  the holder makes no other attack.
keys:
  member: {hold_damage: 0}
  weapon: {hangs_on: false}
marks:
  holding-on: {forbids: attack, quiet: true}
  has-let-go: {quiet: true}
  held-fast: {told_as: is held fast, forbids: move, ends_on: giver cannot act}
riders:
  hanging-on:
    if: hangs_on and not target.immune_to_grappled
    next_wave: true               # by when the bite may have felled its target
    then:
      if: target.up
      then:
        - gives: held-fast
        - {to: me, gives: holding-on}
        - after: 1 round
          if: up and not cannot_act and target.up and target.held_fast and target.distance <= reach
          then: [{name: hold, harm: hold_damage - target.damage_reduction, counts_as: natural}, again]
          else:
            - {if: target.up and up and not cannot_act, removes: held-fast}
            - {if: target.up or not has_let_go, then: {to: me, removes: holding-on}}
triggers:
  # The mark keeps the last round of this hold from ending the next hold.
  letting-go:
    for: hold_damage > 0
    when: fells
    if: holding_on
    then: [{removes: holding-on}, {gives: {mark: has-let-go, lasts: 1.5 rounds}}]
    quiet: true
