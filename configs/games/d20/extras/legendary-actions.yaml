about: >
  So many points a round, to spend on weapons and powers with a `legendary` cost. With turns, one is used at the end of
  another creature's turn. On a timeline, they are spread over the round.
requires: [legendary]
keys:
  member: {legendary_actions: 0}
terms:
  legendary_wait: other_turn_in + turn_length if turn_length else ruleset.round * legendary / max(1, legendary_actions)
pools:
  legendary_points: {most: legendary_actions, refill: legendary_actions, every: next_turn_in}
actions:
  legendary-attack:
    does: attack
    order: legendary-attack
    for: legendary_actions and legendary
    automatic: true
    single: true
    costs: {legendary_points: legendary}
    phases:
      legendary: {ticks: legendary_wait, on_abort: never}
  legendary-power:
    does: cast
    order: legendary-power
    for: legendary_actions and legendary
    automatic: true
    costs: {legendary_points: legendary}
    phases:
      legendary: {ticks: legendary_wait, on_abort: never}
