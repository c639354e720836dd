about: As shaken, and it runs from the nearest enemy. It does not fight when cornered, or grow panicked by more fear.
marks:
  frightened: {flees: true, forbids: attack, type: [fear, mind]}
wraps:
  fear_penalty: max(fear_penalty, 2 * (frightened > 0))
