about: Once hurt, it has this bonus to hit, to damage and to saves, at -2 AC.
keys:
  member: {rage: 0}
marks:
  raging: {melee_attack: rage, damage: rage, ac: -2, changes: {save_modifier: rage}}
triggers:
  fury: {for: rage, when: damaged, if: not cannot_act and not raging, then: {gives: raging}, quiet: true}
