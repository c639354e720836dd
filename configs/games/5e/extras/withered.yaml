about: It regains no hit points.
marks:
  withered:
    told_as: is unable to regain hit points
    harmful: true
    immune: healing
    triggers:
      # What keeps a creature at 1 hit point does so by healing it, which this must not stop.
      last hit point:
        {when: [start, damaged], if: up and hp <= 0 and not block.rises, then: {removes: withered}, quiet: true}
