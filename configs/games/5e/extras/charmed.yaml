about: It does not attack its charmer, or aim a harmful spell at it.
terms:
  is_at_charmer: 0
marks:
  charmed:
    ends_on: giver falls
    triggers:
      # Only a mark that its bearer gives itself can count against one target.
      charming: {when: start, then: {gives: charmed-by-giver}, quiet: true}
      charm ends: {when: ends, then: {removes: charmed-by-giver}, quiet: true}
  charmed-by-giver: {changes: {is_at_charmer: 1}, on_target: true, quiet: true}
wraps:
  can_use: can_use and not is_at_charmer
