about: Its attackers have disadvantage.
requires: [advantage]
marks:
  blurred: {harmful: false, changes: {grants_disadvantage: 1}}
