about: The three suits of the book, which give AC 7, 5 and 3. Any other armor counts as the nearest of them.

armors:
  leather: {bonus: 2, weight: light}
  chainmail: {bonus: 4, weight: heavy}
  plate-mail: {bonus: 6, weight: heavy}

  padded: {base: leather}
  studded-leather: {base: leather}
  hide: {base: leather}
  chain-shirt: {base: chainmail}
  scale-mail: {base: chainmail}
  breastplate: {base: chainmail}
  plate: {base: plate-mail}
  splint-mail: {base: plate-mail}
  banded-mail: {base: plate-mail}
  half-plate: {base: plate-mail}
  full-plate: {base: plate-mail}
