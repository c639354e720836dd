about: At half speed and -6 Str and Dex, in place of being fatigued. It cannot charge.
requires: [tiredness]
marks:
  exhausted:
    {changes: {tiredness: 3, speed: speed_halved, cannot_charge: 1}, type: fatigued, lingers: true, recovers: 1}
wraps:
  halvings: halvings + exhausted
