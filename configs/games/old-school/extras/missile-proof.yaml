about: Missiles do it no harm, unless they are magic.
marks:
  missile-proof: {immune: missiles unless magic}
