about: A rider. If the hit leaves the target prone, one more blow for this damage, at the same bonus.
keys:
  member: {follow_up: 0}
needs: [following-up]
rolls:
  following-up:
    then:
      after: 1
      keeps: {skill: weapon_to_hit + attack_modifiers}
      if: not cannot_attack and target.up and target.prone
      then:
        let: {roll: attack_roll}
        if: roll >= sure_hit or (roll > sure_miss and roll + skill >= target.usual_ac + target.against_melee)
        then: {name: follow-up, harm: follow_up - target.damage_reduction, type: same, counts_as: weapons}
        else: {to: me, tell: misses with its follow-up attack}
