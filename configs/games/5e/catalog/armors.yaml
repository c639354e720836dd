about: The armor of the System Reference Document 5.1. Each bonus is the book's AC less 10.

armors:
  padded: {bonus: 1, weight: light}
  leather: {bonus: 1, weight: light}
  studded-leather: {bonus: 2, weight: light}
  hide: {bonus: 2, weight: medium, max_dex: 2}
  chain-shirt: {bonus: 3, weight: medium, max_dex: 2}
  scale-mail: {bonus: 4, weight: medium, max_dex: 2}
  breastplate: {bonus: 4, weight: medium, max_dex: 2}
  half-plate: {bonus: 5, weight: medium, max_dex: 2}
  ring-mail: {bonus: 4, weight: heavy, max_dex: 0}
  chain-mail: {bonus: 6, weight: heavy, max_dex: 0}
  splint: {bonus: 7, weight: heavy, max_dex: 0}
  plate: {bonus: 8, weight: heavy, max_dex: 0}

  # The shared catalog's names for them.
  chainmail: {base: chain-mail}
  splint-mail: {base: splint}
  banded-mail: {base: splint}
  full-plate: {base: plate}
