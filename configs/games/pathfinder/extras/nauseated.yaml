about: Can only move, and only once a turn.
marks:
  nauseated: {forbids: [attack, cast, use], changes: {single_action: 1}}
