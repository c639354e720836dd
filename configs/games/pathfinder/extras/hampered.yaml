about: At half speed, and it cannot charge.
marks:
  hampered: {changes: {speed: speed_halved, cannot_charge: 1}}
wraps:
  halvings: halvings + hampered
