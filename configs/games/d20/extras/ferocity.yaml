about: It fights on below 0 hit points, staggered, until it dies.
requires: [staggered]
keys:
  member: {ferocity: false}
triggers:
  last-stand: {for: ferocity, when: damaged, if: up and hp <= 0 and not staggered, then: {gives: staggered}, quiet: true}
wraps:
  falls_at: dead_at if ferocity else falls_at
