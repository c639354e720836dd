about: Its action goes on something else, and its bonus action is lost too. It can still move.
requires: [common-terms]
marks:
  occupied: {told_as: is unable to take an action,
             harmful: true, forbids: [attack, cast, use], changes: {actions_lost: 1}}
