about: At half speed, and it cannot charge or take a 5 ft step.
marks:
  hampered: {told_as: is at half speed, changes: {speed: speed_halved, cannot_charge: 1}}
wraps:
  halvings: halvings + hampered
  can_take_free_step: can_take_free_step and not hampered
