about: A blow that would fell it leaves it 1 hit point, on a Con save against 5 + the damage, unless it is a critical hit.
keys:
  member: {undead_fortitude: false}
terms:
  critical: false                 # for an attack roll that has no value of this name
marks:
  critically-hit: {quiet: true}
riders:
  critical blow: {if: critical and dealt and target.undead_fortitude, gives: critically-hit}
triggers:
  will-not-lie-down:
    for: undead_fortitude
    when: damaged
    if: up and hp <= 0
    quiet: true
    then:
      if: critically_hit
      then: kill
      else:
        next_wave: true           # by when radiant damage has killed it
        if: up and save_roll + con_save >= 5 + damage
        then: {tell: makes the Undead Fortitude save, heal: 1 - hp}
        else: [{if: up, tell: fails the Undead Fortitude save}, kill]
  critical-passes: {for: undead_fortitude, when: damaged, if: critically_hit, then: {removes: critically-hit}, quiet: true}
  laid-to-rest: {for: undead_fortitude, when: damaged, type: radiant, if: hp <= 0, then: kill, quiet: true}
wraps:
  falls_at: -1000000 if undead_fortitude else falls_at
