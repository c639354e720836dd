about: Once in a fight, a blow of this much or less that would fell it leaves it 1 hit point.
keys:
  member: {relentless: 0}
marks:
  spent-out: {changes: {relentless: -relentless}, quiet: true}
triggers:
  one-more-breath:
    for: relentless
    when: damaged
    if: up and hp <= 0
    quiet: true
    then:
      if: immune_to_healing       # a condition that bars healing may give way in this wave
      then:
        next_wave: true
        then: &stays-up [{if: damage <= relentless, tell: refuses to fall, heal: 1 - hp}, {gives: spent-out}]
      else: *stays-up
wraps:
  falls_at: -1000000 if relentless else falls_at
