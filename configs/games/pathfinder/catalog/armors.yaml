about: The shared catalog has the rest of the Core Rulebook's armor, with the same numbers.

armors:
  hide-armor: {base: hide}
  leather-armor: {base: leather}
  padded-armor: {base: padded}
  studded-leather-armor: {base: studded-leather}
