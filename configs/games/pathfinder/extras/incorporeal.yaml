about: >
  Weapons that are not magical do it no harm, and magic does half unless it is force. Breaths and other incorporeal
  creatures are not told apart.
marks:
  incorporeal: {immune: weapons unless magic, resist: {magic: half unless force}}
