about: Half damage from weapons that are not magic.
marks:
  stone-skinned: {told_as: is under stoneskin, resist: {weapons: half unless magic}}
