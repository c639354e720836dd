about: Its missiles do 1d6 more, as fire.
marks:
  flame-armed: {told_as: has flaming arrows}
riders:
  flaming missile: {if: missile and kind != 'thrown' and flame_armed, name: flame, harm: 1d6, type: fire}
