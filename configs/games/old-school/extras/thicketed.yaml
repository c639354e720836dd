about: Is in a thicket, where it cannot move unless it is huge or can fly.
requires: [entangled]
marks:
  thicketed:
    told_as: is in a thicket
    harmful: true
    triggers:
      thorns: {when: start, if: squares_across < 3 and not block.fly, then: {gives: entangled}, quiet: true}
