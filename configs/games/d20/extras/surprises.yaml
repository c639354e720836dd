about: Its enemies may be surprised.
requires: [surprised]
terms:
  surprises: block.side_surprised
