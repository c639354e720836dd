about: At -2 to hit, and healing does it no good.
marks:
  diseased:
    attack: -2
    type: disease
    triggers:
      wasting: {when: healed, then: {bleed: amount}}
