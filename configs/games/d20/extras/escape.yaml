about: A try to break free. Each round that a hold lasts, its holder may squeeze, drink, claw or gulp.
requires: [blood-drain, cmb, constrict, death-roll, grappled, rake, swallow]
rolls:
  escape:
    by: target
    needs: not target.helpless
    let:
      dc: 0
      roll: save_roll
      total: roll + max(target.cmb, target.fighting_skill + target.dex_bonus)
    succeeds: roll == 20 or total >= dc
    then: {tell: breaks free}
    else: {if: target.grappled and not cannot_act, roll: squeeze}
  squeeze:
    then:
      - {tell: is still held}
      - {if: constrict > 0, name: constrict, harm: constrict - target.damage_reduction, type: bludgeoning, counts_as: natural}
      - {if: blood_drain > 0, name: blood drain, harm: blood_drain}
      - {if: death_roll > 0, name: death roll, harm: death_roll - target.damage_reduction, type: piercing, counts_as: natural, gives: prone}
      - {if: rake > 0, then: [{roll: raking}, {roll: raking}]}
      - {if: swallow > 0 and target.size_modifier > size_modifier, removes: grappled, gives: swallowed}
