about: Lengths that end with a combatant's next turn. On a timeline, each is a round.
terms:
  until_turn_starts: next_turn_in
  until_turn_ends: next_turn_in + turn_length
