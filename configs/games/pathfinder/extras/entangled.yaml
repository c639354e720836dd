about: At half speed, -2 to hit and -4 Dex. It cannot charge, and a spell needs a check against 15 + its level.
marks:
  entangled:
    attack: -2
    changes: {dex_shift: -2, speed: speed_halved, cannot_charge: 1}
    triggers:
      tangled-up: {when: start, if: is_mid_spell, then: {roll: concentration, with: {severity: 15}}, quiet: true}
wraps:
  halvings: halvings + entangled
  hindered_casting_dc: max(hindered_casting_dc, 15 * entangled)
