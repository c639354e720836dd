about: Disadvantage on attack rolls against whoever gave this.
requires: [advantage]
marks:
  daunted:
    harmful: true
    triggers:
      # Only a mark that its bearer gives itself can count against one target.
      daunting: {when: start, then: {gives: daunted-by-giver}, quiet: true}
      undaunting: {when: ends, then: {removes: daunted-by-giver}, quiet: true}
  daunted-by-giver: {changes: {disadvantage: 1}, on_target: true, quiet: true}
