about: Turned into some harmless creature.
marks:
  polymorphed: {forbids: [attack, cast, use]}
