about: It sees those who are invisible.
marks:
  keen-eyed: {told_as: is able to see the invisible, changes: {sees_invisible: 1}}
