about: Takes 1 point less from fire.
marks:
  fire-resistant: {resist: {fire: 1}}
