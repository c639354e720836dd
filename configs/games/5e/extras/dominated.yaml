about: It is out of the fight. When damaged, it saves against `dominated-dc`.
marks:
  dominated: {forbids: [attack, cast, use, move], type: charmed}
  dominated-dc:
    quiet: true
    triggers:
      jolted:
        when: damaged
        if: dominated
        quiet: true
        then:
          to: allies              # within 0 ft there is only itself, which is then the `target` that saves
          within: 0
          roll: save
          save: wis
          with: {dc: dominated_dc}
          then: {removes: dominated}
