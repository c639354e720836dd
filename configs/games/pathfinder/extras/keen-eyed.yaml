about: It sees those who are invisible.
marks:
  keen-eyed: {changes: {sees_invisible: 1}}
