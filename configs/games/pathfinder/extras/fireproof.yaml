about: Resistance or immunity to fire.
marks:
  slightly-fireproof: {resist: {fire: 10}}
  fairly-fireproof: {resist: {fire: 20}}
  highly-fireproof: {resist: {fire: 30}}
  wholly-fireproof: {immune: fire}
