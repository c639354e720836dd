about: Will not fight until it is attacked or hurt.
marks:
  pacified:
    told_as: is unwilling to fight
    forbids: [attack, cast, use]
    ends_on: damage
    triggers:
      roused: {when: attacked, then: {removes: pacified}, quiet: true}
