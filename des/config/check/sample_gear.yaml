# A tactic is checked on a member who has something of each kind that it can ask for.
weapons: [longsword, longbow]
spells: [magic-missile, fireball, cure-light-wounds, hold-person, haste]
items: [potion-of-healing, wand-of-magic-missile]
