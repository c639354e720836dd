about: At -2 Str and Dex. It cannot charge. Only spells that say so turn a second fatigue into exhaustion.
terms:
  tiredness: 0
marks:
  fatigued: {changes: {tiredness: 1, cannot_charge: 1}}
wraps:
  str_shift: str_shift - min(3, tiredness)
  dex_shift: dex_shift - min(3, tiredness)
