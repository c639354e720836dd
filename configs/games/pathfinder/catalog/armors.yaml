about: The shared catalog has the rest of the Core Rulebook's armor, with the same numbers.

armors:
  hide-armor: {base: hide}
  leather-armor: {base: leather}
  padded-armor: {base: padded}
  studded-leather-armor: {base: studded-leather}
  mithral-shirt: {base: chain-shirt, max_dex: 6}
  mithral-breastplate: {base: breastplate, weight: light, max_dex: 5}
