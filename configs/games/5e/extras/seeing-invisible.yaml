about: Being invisible does nobody any good against it.
requires: [common-terms]
marks:
  seeing-invisible: {told_as: is able to see the invisible, harmful: false, changes: {spots_invisible: 1}}
