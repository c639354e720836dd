about: Half damage from weapons that are not magic.
marks:
  stone-skinned: {resist: {weapons: half unless magic}}
