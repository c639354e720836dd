about: >
  A spell has knocked it prone. The end of a spell takes away all the marks that it gave, so the victim gives itself
  the condition again as soon as it is clear that it stays down.
requires: [common-terms]
marks:
  sprawled:
    harmful: true
    ends_on: stand
    quiet: true
    triggers:
      cannot get up:
        when: begins a turn
        if: has_no_speed
        then: &stays {to: me, gives: prone, removes: sprawled}
        quiet: true
      did not get up: {when: begins a turn, of: anyone, then: *stays, quiet: true}
