about: At -2 to saves, it runs from the nearest enemy and does nothing else. It does not drop what it holds.
marks:
  panicked: {flees: true, forbids: [attack, cast, use, draw], type: [fear, mind]}
wraps:
  fear_penalty: max(fear_penalty, 2 * (panicked > 0))
