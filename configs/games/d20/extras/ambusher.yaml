about: Advantage against one who is surprised.
requires: [advantage, surprised]
keys:
  member: {ambusher: false}
wraps:
  advantage: advantage + (ambusher and target.surprised)
