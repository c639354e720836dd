about: Half damage of one type.
marks:
  acid-resistant: {resist: [acid]}
  cold-resistant: {resist: [cold]}
  fire-resistant: {resist: [fire]}
  lightning-resistant: {resist: [lightning]}
  poison-resistant: {resist: [poison]}
  thunder-resistant: {resist: [thunder]}
