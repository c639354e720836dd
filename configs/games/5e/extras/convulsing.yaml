about: It is incapacitated and cannot stand. When damaged, it saves against `convulsing-dc` with advantage.
requires: [common-terms]
marks:
  convulsing: {told_as: is under hideous laughter, harmful: true, forbids: everything, changes: {immobile: 1}}
  convulsing-dc:
    quiet: true
    triggers:
      jolted:
        when: damaged
        if: convulsing
        quiet: true
        then:
          to: allies              # within 0 ft there is only itself, which is then the `target` that saves
          within: 0
          roll: save
          save: wis
          with: {dc: convulsing_dc, roll: 2d20kh1}
          then: {removes: convulsing}
