about: Will not fight until it is hurt, or its charmer falls.
marks:
  charmed: {forbids: [attack, cast, use], ends_on: [damage, giver falls], type: mind}
