about: The three suits of the book, which give AC 7, 5 and 3. Any other armor counts as the nearest of them.

armors:
  leather: {bonus: 2, weight: light}
  chainmail: {bonus: 4, weight: heavy}
  plate-mail: {bonus: 6, weight: heavy}

  leather +1: {base: leather, bonus: 3}
  leather +2: {base: leather, bonus: 4}
  leather +3: {base: leather, bonus: 5}
  chainmail +1: {base: chainmail, bonus: 5}
  chainmail +2: {base: chainmail, bonus: 6}
  chainmail +3: {base: chainmail, bonus: 7}
  plate-mail +1: {base: plate-mail, bonus: 7}
  plate-mail +2: {base: plate-mail, bonus: 8}
  plate-mail +3: {base: plate-mail, bonus: 9}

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
