about: It does not attack its charmer, or aim a harmful spell or reaction at it.
requires: [common-terms]
marks:
  charmed:
    harmful: true
    spares_giver: true
    stacks: separate              # so that it spares each of its charmers
    triggers:
      charm begins: {when: start, then: {to: me, gives: fond-of-charmer}, quiet: true}
      # `removes` cannot pick one charmer's mark, so a second mark cancels it while other charms last.
      charm ends:
        when: ends
        then: {to: me, if: charmed, gives: over-charmer, else: {removes: [fond-of-charmer, over-charmer]}}
        quiet: true
  fond-of-charmer: {on_target: true, stacks: separate, changes: {charmed_by_target: 1}, quiet: true}
  over-charmer: {on_target: true, stacks: separate, changes: {charmed_by_target: -1}, quiet: true}
