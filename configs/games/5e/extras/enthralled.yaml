about: It is out of the fight. When damaged, it saves against `enthralled-dc`.
marks:
  enthralled: {told_as: is dominated, harmful: true, forbids: [attack, cast, use, move], type: charmed}
  enthralled-dc:
    quiet: true
    triggers:
      jolted:
        when: damaged
        if: enthralled
        quiet: true
        then:
          to: allies              # within 0 ft there is only itself, which is then the `target` that saves
          within: 0
          roll: save
          save: wis
          with: {dc: enthralled_dc, roll: 2d20kh1 if block.spell_resistance_advantage else 1d20}
          then: {removes: enthralled}
