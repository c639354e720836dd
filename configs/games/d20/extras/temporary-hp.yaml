about: Temporary hit points, which are lost before any others. Nobody starts with any.
pools:
  temporary_hp: {most: 1000000, start: 0, absorbs: true}
