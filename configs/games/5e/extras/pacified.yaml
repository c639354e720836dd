about: It does nothing until it is damaged, so agents leave it for last. It is no easier to hit.
marks:
  pacified: {helpless: true, changes: {helplessness: -1}, ends_on: damage}
