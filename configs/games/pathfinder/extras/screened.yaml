about: It has cover.
marks:
  screened: {cover: 1}
