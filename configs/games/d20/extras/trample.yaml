about: Once a round, damage to a smaller enemy with whom it closes. A Reflex save halves it.
requires: [evasion]
keys:
  member: {trample: 0}
marks:
  has-trampled: {quiet: true}
triggers:
  trampling:
    for: trample > 0
    when: closes
    if: target.size_modifier > size_modifier and not has_trampled and not cannot_attack
    quiet: true
    then:
      - gives: {mark: has-trampled, lasts: 1 round}
      - to: target
        name: trample
        let: {weight_on_it: trample}
        roll: save
        with: {dc: 10 + block.hit_dice // 2 + str_bonus, bonus: target.ref_save}
        then: {if: not (target.evasion and target.evades_ref), harm: weight_on_it // 2 - target.damage_reduction, type: bludgeoning, counts_as: natural}
        else: {harm: weight_on_it - target.damage_reduction, type: bludgeoning, counts_as: natural}
