about: Missiles do it no harm, unless they are magic.
marks:
  missile-warded: {told_as: is under protection from normal missiles, immune: missiles unless magic}
