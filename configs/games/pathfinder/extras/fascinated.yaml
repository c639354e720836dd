about: >
  Does nothing, until it is attacked or hurt, or an enemy aims a spell at it. A lesser threat gives no new save, and no
  friend shakes it free.
marks:
  fascinated:
    forbids: everything
    ends_on: damage
    type: mind
    triggers:
      startled: {when: attacked, then: {removes: fascinated}, quiet: true}
      alarmed:
        when: begins an action
        of: enemies
        within: 1200
        if: target.casting and target.after_me
        then: {to: me, removes: fascinated}
        quiet: true
