about: Helpless, until it is attacked or hurt.
marks:
  halted:
    told_as: is under halt undead
    helpless: true
    ends_on: damage
    triggers:
      roused: {when: attacked, then: {removes: halted}, quiet: true}
