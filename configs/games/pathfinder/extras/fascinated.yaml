about: Does nothing, until it is attacked or hurt. A lesser threat gives no new save, and no friend shakes it free.
marks:
  fascinated:
    forbids: everything
    ends_on: damage
    type: mind
    triggers:
      startled: {when: attacked, then: {removes: fascinated}, quiet: true}
