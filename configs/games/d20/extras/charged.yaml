about: True for the first attack after a run of 20 ft.
terms:
  charged: run_up >= 4
marks:
  run-up: {stacks: add, most: 4, ends_on: attack, quiet: true}
triggers:
  running: {when: moves, then: {gives: {mark: run-up, lasts: 2 rounds}}, quiet: true}
