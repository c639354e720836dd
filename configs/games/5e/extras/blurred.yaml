about: Its attackers have disadvantage.
requires: [advantage]
marks:
  blurred: {changes: {grants_disadvantage: 1}}
