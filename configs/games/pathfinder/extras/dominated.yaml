about: Will not fight until its master falls.
marks:
  dominated: {forbids: [attack, cast, use], ends_on: giver falls, type: mind}
