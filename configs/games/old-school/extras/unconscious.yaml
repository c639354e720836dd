about: Helpless. Unlike a sleeper, it is not woken by a blow or slain by a blade.
marks:
  unconscious: {helpless: true}
