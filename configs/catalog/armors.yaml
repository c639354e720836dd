about: Bonuses are those of the Pathfinder Reference Document.

armors:
  none: {bonus: 0}
  padded: {bonus: 1, weight: light, max_dex: 8}
  leather: {bonus: 2, weight: light, max_dex: 6}
  studded-leather: {bonus: 3, weight: light, max_dex: 5}
  chain-shirt: {bonus: 4, weight: light, max_dex: 4}
  hide: {bonus: 4, weight: medium, max_dex: 4}
  scale-mail: {bonus: 5, weight: medium, max_dex: 3}
  chainmail: {bonus: 6, weight: medium, max_dex: 2}
  chain-mail: {base: chainmail}
  breastplate: {bonus: 6, weight: medium, max_dex: 3}
  splint-mail: {bonus: 7, weight: heavy, max_dex: 0}
  banded-mail: {bonus: 7, weight: heavy, max_dex: 1}
  half-plate: {bonus: 8, weight: heavy, max_dex: 0}
  full-plate: {bonus: 9, weight: heavy, max_dex: 1}
