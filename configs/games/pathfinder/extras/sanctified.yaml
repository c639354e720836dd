about: >
  An enemy who goes to attack it, or aims a spell at it alone, needs a Will save against this DC. It saves once, and if
  it fails it loses that action and can never try again. It ends with its bearer's first attack or harmful spell.
marks:
  sanctified:
    told_as: is under sanctuary
    harmful: false
    ends_on: [attack, harmful spell]
    triggers:
      sanctuary:
        when: begins an action
        of: enemies
        within: 1200
        if: target.after_me and target.action != 'move' and not (target.undeterred or target.deterred)
        then:
          to: target
          roll: save
          save: will
          with: {dc: sanctified}
          then: {gives: undeterred}
          else: [interrupt, {gives: deterred}]
      lifted: {when: ends, then: {to: enemies, within: 1200, removes: [deterred, undeterred]}, quiet: true}
  deterred: {told_as: is stopped by sanctuary, spares_giver: true}
  undeterred: {quiet: true}
