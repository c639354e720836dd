about: Rests, in a day of fights. A night's sleep heals a hit point for each level, and a short rest heals none.
terms:
  short_rest_minutes: 60
  long_rest_minutes: 480
  long_rest_healing: block.hit_dice
triggers:
  natural healing: {when: long rest, then: {heal: long_rest_healing}, quiet: true}
