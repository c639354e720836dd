about: >
  A Str or Dex check to break a hold, which takes its action. It tries only if no enemy is beside it, and otherwise
  fights on. Each round that a hold lasts, its holder may squeeze, drink or gulp.
requires: [blood-drain, constrict, escape-roll, grappled, struggling, swallow]
terms:
  lets_go: loses_grip and target.grappled
rolls:
  escape:
    by: target
    needs: target.would_struggle and not lets_go
    let:
      dc: 0
      total: target.escape_roll + max(target.str_bonus, target.dex_bonus)
    succeeds: total >= dc
    tells: [total, dc]
    then: [{tell: breaks free}, &takes-its-action {gives: {mark: occupied, lasts: one_turn}}]
    else:
      - {if: lets_go, removes: grappled}
      - {if: target.would_struggle and not lets_go, then: *takes-its-action}
      - if: target.grappled and not (cannot_act or lets_go)
        then:
          - if: constrict > 0
            name: constrict
            harm: constrict - target.damage_reduction
            type: bludgeoning
            counts_as: natural
          - {if: blood_drain > 0, name: blood drain, harm: blood_drain}
          - {if: swallow > 0 and target.size_modifier > size_modifier, removes: grappled, gives: swallowed}
