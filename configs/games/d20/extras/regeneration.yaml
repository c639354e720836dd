about: >
  Hit points each round, unless it has been seared. One that rises is only felled at 0, and the fight goes on: it dies
  if it is seared at `seared_dies_at`, and is down once it has been hacked to minus half its hit points.
terms:
  undying: block.rises
  hacked_apart_at: -max_hp // 2
marks:
  seared:
    told_as: is unable to regenerate
    changes: {undying: -1}
    triggers:
      finished: {when: start, if: block.rises and hp <= seared_dies_at, then: kill, quiet: true}
  felled: {told_as: is knocked out, helpless: true}
triggers:
  regeneration:
    for: block.regeneration
    when: begins a turn
    if: not seared and (up or block.rises)
    then: {heal: block.regeneration}
    quiet: true
  collapse:
    for: block.rises
    when: [damaged, damaged while down]
    if: hp <= 0
    then: [{if: seared and hp <= seared_dies_at, kill: 1}, {if: not felled, gives: felled}]
    quiet: true
  rise: {for: block.rises, when: healed, if: felled and hp > 0, then: {removes: felled, gives: prone}, quiet: true}
  seared:
    for: block.stopped_by
    when: [damaged, damaged while down]
    type: block.stopped_by
    then: {gives: {mark: seared, lasts: 1 round}}
    quiet: true
wraps:
  falls_at: hacked_apart_at if undying > 0 else falls_at
  dead_at: -1000000 if undying > 0 else dead_at
  bleeding: 0 if block.rises else bleeding
