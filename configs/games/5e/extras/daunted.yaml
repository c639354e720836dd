about: Disadvantage on attack rolls against whoever gave this.
requires: [advantage]
marks:
  daunted:
    told_as: has disadvantage against the caster
    harmful: true
    stacks: separate              # so that each caster sets off `start`
    triggers:
      # Only a mark that its bearer gives itself can count against one target.
      daunting: {when: start, then: {gives: {mark: daunted-by-giver, lasts: target.until_turn_ends}}, quiet: true}
  daunted-by-giver: {changes: {disadvantage: 1}, on_target: true, stacks: separate, quiet: true}
