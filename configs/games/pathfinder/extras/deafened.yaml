about: >
  One spell in five fails, as each is taken to be spoken. The -4 to initiative is not played, as that is rolled first.
marks:
  deafened: {changes: {spell_failure: 20}}
wraps:
  is_deaf: is_deaf or deafened
