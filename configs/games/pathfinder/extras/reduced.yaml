about: One size smaller, with 2 less Str and 2 more Dex. Its reach, space and dice do not change.
marks:
  reduced: {attack: 1, ac: 1, changes: {str_shift: -1, dex_shift: 1}}
