about: >
  Hit points as its turn starts, unless it has been seared since its last. One that rises is only felled at 0, and dies
  if it starts a turn there while seared. So that a fight can end without fire, it also stays down once it has been
  hacked to minus half its hit points between two turns.
terms:
  undying: block.rises
  hacked_apart_at: -max_hp // 2
marks:
  seared: {told_as: is unable to regenerate}
  felled: {told_as: is knocked out, helpless: true}
triggers:
  regeneration:
    for: block.regeneration
    when: begins a turn
    if: up
    then:
      if: seared
      then: [{removes: seared}, {if: hp <= 0, then: kill}]
      else: {heal: "block.regeneration - min(0, hp)"}
    quiet: true
  collapse: {for: block.rises, when: damaged, if: up and hp <= 0 and not felled, then: {gives: felled}, quiet: true}
  rise: {for: block.rises, when: healed, if: felled and hp > 0, then: {removes: felled, gives: prone}, quiet: true}
  seared: {for: block.stopped_by, when: damaged, type: block.stopped_by, then: {gives: seared}, quiet: true}
wraps:
  falls_at: hacked_apart_at if undying > 0 else falls_at
