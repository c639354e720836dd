about: Resistance or immunity to fire.
marks:
  slightly-fireproof: {told_as: has fire resistance 10, resist: {fire: 10}}
  fairly-fireproof: {told_as: has fire resistance 20, resist: {fire: 20}}
  highly-fireproof: {told_as: has fire resistance 30, resist: {fire: 30}}
  wholly-fireproof: {told_as: is immune to fire, immune: fire}
