about: Will not fight until it is attacked or hurt, or its charmer falls.
marks:
  charmed:
    forbids: [attack, cast, use]
    ends_on: [damage, giver falls]
    type: mind
    triggers:
      betrayed: {when: attacked, then: {removes: charmed}, quiet: true}
