about: Its bearer's temporary hit points become this amount, and it ends at once. The game master's table gives it.
requires: [temporary-hp]
marks:
  granted-hp:
    quiet: true
    stacks: replace
    triggers:
      temporary hit points:
        when: start
        then: {to: me, gain: {temporary_hp: amount - temporary_hp}, removes: granted-hp}
        quiet: true
