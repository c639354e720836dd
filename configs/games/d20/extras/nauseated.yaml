about: Can only move.
marks:
  nauseated: {forbids: [attack, cast, use]}
