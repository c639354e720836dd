about: At -2 Str and Dex. It cannot charge. Only spells that say so turn a second fatigue into exhaustion.
requires: [tiredness]
marks:
  fatigued: {changes: {tiredness: 1, cannot_charge: 1}, lingers: true, recovers: 1}
