about: Half damage of one type. Against poison, it also has advantage on saves against being poisoned.
marks:
  acid-resistance: {resist: [acid]}
  cold-resistance: {resist: [cold]}
  fire-resistance: {resist: [fire]}
  lightning-resistance: {resist: [lightning]}
  poison-resistance: {resist: [poison], advantage_against: [poisoned]}
  thunder-resistance: {resist: [thunder]}
