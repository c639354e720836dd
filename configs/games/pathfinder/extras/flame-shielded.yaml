about: Whoever hits it in melee takes 1d6 + this much fire damage. Cold does half.
marks:
  flame-shielded:
    told_as: has a fire shield
    resist: {cold: half}
    triggers:
      fire shield:
        when: hit
        if: target.distance <= target.reach and not target.missile_in_hand
        then: {to: target, harm: 1d6 + flame_shielded, counts_as: magic, type: fire}
        quiet: true
