about: It has cover.
marks:
  screened: {told_as: is behind an interposing hand, cover: 1}
