about: Rests, in a day of fights. A short rest is one turn, and heals nothing. A long one is a whole day, and heals 1d3.
terms:
  short_rest_minutes: 10
  long_rest_minutes: 1440
  long_rest_healing: 1d3
triggers:
  natural healing: {when: long rest, then: {heal: long_rest_healing}, quiet: true}
