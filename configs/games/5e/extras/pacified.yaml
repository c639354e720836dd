about: It makes no attack and casts no harmful spell, until it is attacked, or it or a friend is damaged.
marks:
  pacified:
    told_as: is under calm emotions
    harmful: true
    forbids: attack
    ends_on: damage
    triggers:
      provoked: {when: attacked, then: {removes: pacified}, quiet: true}
      friend harmed: {when: [damaged, falls], of: allies, within: 1000, then: {removes: pacified}, quiet: true}
wraps:
  can_use: can_use and not (pacified and spell.harmful)
