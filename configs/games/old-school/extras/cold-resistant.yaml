about: Takes 1 point less from cold.
marks:
  cold-resistant: {resist: {cold: 1}}
