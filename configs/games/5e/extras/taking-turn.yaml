about: It is this combatant's turn. On a timeline, it always is.
terms:
  taking_turn: next_turn_in >= ruleset.round
