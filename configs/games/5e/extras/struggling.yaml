about: >
  A try to get free takes its action. It tries only if no enemy is beside it, and otherwise fights on. Skills are not
  counted.
requires: [escape-roll, occupied]
terms:
  would_struggle: not (cannot_act or engaged)
rolls:
  struggling:
    by: target
    needs: target.would_struggle
    let: {dc: 0, bonus: target.str_bonus, total: target.escape_roll + bonus}
    succeeds: total >= dc
    tells: [total, dc]
    then: [{tell: breaks free}, &takes-its-action {gives: {mark: occupied, lasts: one_turn}}]
    else: {if: target.would_struggle, then: *takes-its-action}
