about: With turns, true for the attack that ends a charge. On a timeline, for the first attack after a run of 20 ft.
terms:
  # A spring attack moves too, but has no bonus.
  charged: action.moves and action.to_hit > 0 if ruleset.has_turns else run_up >= 4
marks:
  run-up: {stacks: add, most: 4, ends_on: attack, quiet: true}
triggers:
  running: {when: moves, then: {gives: {mark: run-up, lasts: 2 rounds}}, quiet: true}
