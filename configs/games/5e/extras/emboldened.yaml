about: It cannot be frightened, and has this many temporary hit points as each of its turns starts.
requires: [common-terms, temporary-hp, frightened, terrified]
marks:
  emboldened:
    told_as: is under heroism
    harmful: false
    immune: frightened
    triggers:
      courage: {when: start, then: {removes: [frightened, terrified]}, quiet: true}
      heroism:
        when: begins a turn
        if: temporary_hp < amount
        then: {gain: {temporary_hp: amount - temporary_hp}, gives: {mark: heroism-hp, amount: amount}}
        quiet: true
      heroism ends:
        when: ends
        if: not emboldened
        then: [{to: me, if: temporary_hp == heroism_hp, spend: {temporary_hp: heroism_hp}}, {removes: heroism-hp}]
        quiet: true
  # What is left of heroism's own grant. Any other grant raises the pool above this, and so replaces it.
  heroism-hp:
    stacks: replace
    quiet: true
    triggers:
      heroism is worn down:
        when: damaged
        if: not (is_shaped and temporary_hp == heroism_hp)      # a wild shape's hit points are lost first
        then:
          to: me
          if: temporary_hp and temporary_hp + damage <= heroism_hp
          gives: {mark: heroism-hp, amount: temporary_hp}
          else: {removes: heroism-hp}
        quiet: true
