# Words of stat blocks that mean the same in every game.

# Those that books spell in more than one way, each with the spelling that rules use.
synonyms:
  electricity: lightning
  sonic: thunder
  negative-energy: necrotic
  paralysis: paralyzed
  paralysed: paralyzed
  sleep: asleep
  mind-affecting: mind
  magical: magic
  silvered: silver
  charm: charmed
  hold: held
  stun: stunned
  stunning: stunned
  petrification: petrified
  critical-hits: criticals
  energy-drain: drain
  ability: ability-damage         # a list of immunities drops the word `damage`

# Defences against these are no typos, even if nothing in the scenario deals them.
tags: [weapons, melee, missiles, natural, spells, death, fear, trip, flanking, good, evil, lawful, chaotic, holy, disease, healing]

# The immunity that a maneuver defence gives by saying "cannot be ...".
cannot_be: {tripped: trip, grappled: grappled}
