about: It does nothing until it is damaged, so agents leave it for last. It is no easier to hit.
marks:
  entranced: {told_as: is in a trance, helpless: true, changes: {helplessness: -1}, ends_on: damage, type: charmed}
