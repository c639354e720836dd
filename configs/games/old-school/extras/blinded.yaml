about: Cannot attack, use a harmful power, or aim a spell beyond its reach. Gazes do not reach it.
requires: [concentrating]
marks:
  blinded:
    forbids: attack
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
  # Which spell did it, so that the reverse can cancel that one alone.
  blinded-by-light: &source
    quiet: true
    triggers:
      cancelled: {when: ends, then: end_spell, quiet: true}
  blinded-by-darkness: *source
  blinded-by-continual-light: *source
  blinded-by-continual-darkness: *source
wraps:
  can_use: >
    can_use and not (blinded and (spell.harmful or (spell.is_magic and spell.range > 5 and target.distance > reach)))
