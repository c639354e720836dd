about: At -2 to hit and to saves. Being shaken twice does not make it frightened.
marks:
  shaken: {type: [fear, mind], harmful: true}
wraps:
  fear_penalty: max(fear_penalty, 2 * (shaken > 0))
