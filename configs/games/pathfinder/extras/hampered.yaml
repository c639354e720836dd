about: At half speed, and it cannot charge.
marks:
  hampered: {told_as: is at half speed, changes: {speed: speed_halved, cannot_charge: 1}}
wraps:
  halvings: halvings + hampered
