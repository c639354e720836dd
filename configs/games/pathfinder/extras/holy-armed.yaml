about: Its melee hits do 2d6 more to the evil.
marks:
  holy-armed: {}
riders:
  holy weapon: {if: melee and target.type_evil and holy_armed, name: holy power, harm: 2d6}
