about: Helpless.
marks:
  unconscious: {helpless: true}
