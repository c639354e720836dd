about: It has a move or a standard action, and not both. On a timeline, its actions take longer.
marks:
  staggered: {pace: -1, changes: {single_action: 1}}
