about: Helpless.
marks:
  paralyzed: {helpless: true}
