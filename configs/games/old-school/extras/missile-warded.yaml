about: Missiles do it no harm, unless they are magic.
marks:
  missile-warded: {immune: missiles unless magic}
