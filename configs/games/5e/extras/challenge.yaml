about: Its challenge rating. Unless that is written, it is guessed from hit dice, as fits the book's weaker undead.
keys:
  member:
    challenge: 3 if block.hp > 40 else 2 if block.hp > 22 else 1 if block.hit_dice > 3 else 1/2
