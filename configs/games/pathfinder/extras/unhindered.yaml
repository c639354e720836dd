about: It cannot be held, grappled, entangled or slowed.
marks:
  unhindered:
    told_as: is under freedom of movement
    immune: [paralyzed, grappled, pinned, entangled, hampered, slow]
    triggers:
      freed: {when: start, then: {removes: [held, slow]}, quiet: true}
