about: It fights on at 0 hit points or fewer, staggered and losing 1 a round, until it dies.
requires: [staggered]
keys:
  member: {ferocity: false}
marks:
  failing:
    quiet: true
    every: next_turn_in
    then: {if: hp < 0, tell: fights on by ferocity, bleed: 1}
triggers:
  last-stand: {for: ferocity, when: damaged, if: up and hp <= 0, then: {gives: [staggered, failing]}, quiet: true}
  rally: {for: ferocity, when: healed, if: failing and hp > 0, then: {removes: [staggered, failing]}, quiet: true}
wraps:
  falls_at: dead_at if ferocity else falls_at
