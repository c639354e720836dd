about: Runs from the nearest enemy.
marks:
  frightened: {flees: true, forbids: [attack, cast, use], type: [fear, mind]}
