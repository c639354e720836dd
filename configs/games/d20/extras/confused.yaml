about: Each round it acts as usual (1 in 4), babbles (2 in 4) or hurts itself.
requires: [dazed]
marks:
  confused:
    type: mind
    triggers:
      confusion:
        when: start
        every: 1 round
        quiet: true
        then:
          let: {fit: 1d4}
          if: up and fit > 1
          gives: {mark: dazed, lasts: 1 round}
          then: {if: fit == 4, harm: 1d8}
