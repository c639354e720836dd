about: The first damage that would fell it leaves it 1 hit point.
marks:
  death-warded:
    told_as: is under death ward
    triggers:
      death ward:
        when: damaged
        if: up and hp <= 0
        then:
          if: immune_to_healing   # a condition that bars healing gives way in this wave
          then: {next_wave: true, heal: 1 - hp, removes: death-warded}
          else: {heal: 1 - hp, removes: death-warded}
wraps:
  falls_at: -1000000 if death_warded else falls_at
