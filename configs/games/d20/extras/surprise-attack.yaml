about: More damage against one who is surprised.
requires: [surprised]
keys:
  member: {surprise_attack: 0}
riders:
  surprise attack: {if: target.surprised and surprise_attack > 0, name: surprise attack, harm: surprise_attack, type: same}
