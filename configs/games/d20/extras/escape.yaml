about: A try to break free. Each round that a hold lasts, its holder may squeeze, drink, claw or gulp.
requires: [blood-drain, cmb, constrict, death-roll, grappled, rake, swallow]
terms:
  # Where it takes an action, one who has an enemy at hand fights on instead.
  would_escape: not (cannot_act or engaged) if escaping_takes_an_action else not helpless
marks:
  wrestling: {about: Its action goes on a hold., forbids: [attack, cast, use], quiet: true}
rolls:
  escape:
    by: target
    needs: target.would_escape
    let:
      dc: 0
      roll: save_roll
      total: roll + max(target.cmb, target.fighting_skill + target.dex_bonus)
    succeeds: roll == 20 or total >= dc
    then:
      - &struggles
        if: escaping_takes_an_action and target.would_escape
        tell: spends its action struggling
        gives: {mark: wrestling, lasts: turn_length}
      - {tell: breaks free}
    else: [*struggles, {if: target.grappled and not cannot_act, roll: squeeze}]
  squeeze:
    then:
      - {tell: is still held}
      - {if: constrict > 0, name: constrict, harm: constrict - target.damage_reduction, type: bludgeoning, counts_as: natural}
      - {if: blood_drain > 0, name: blood drain, harm: blood_drain}
      - {if: death_roll > 0, name: death roll, harm: death_roll - target.damage_reduction, type: piercing, counts_as: natural, gives: prone}
      - {if: rake > 0, then: [{roll: raking}, {roll: raking}]}
      - {if: swallow > 0 and target.size_modifier > size_modifier, removes: grappled, gives: swallowed}
