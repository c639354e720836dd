about: Its attackers have disadvantage.
requires: [advantage]
marks:
  blurred: {told_as: is under blur, harmful: false, changes: {grants_disadvantage: 1}}
