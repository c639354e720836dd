about: The length of something that takes up one turn. On a timeline, it is a round.
terms:
  one_turn: turn_length if turn_length else ruleset.round
