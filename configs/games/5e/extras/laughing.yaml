about: It is incapacitated and cannot stand. When damaged, it saves against `laughing-dc` with advantage.
requires: [common-terms]
marks:
  laughing: {forbids: everything, changes: {immobile: 1}}
  laughing-dc:
    quiet: true
    triggers:
      jolted:
        when: damaged
        if: laughing
        quiet: true
        then:
          to: allies              # within 0 ft there is only itself, which is then the `target` that saves
          within: 0
          roll: save
          save: wis
          with: {dc: laughing_dc, roll: 2d20kh1}
          then: {removes: laughing}
