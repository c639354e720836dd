name: An archer against a charge
about: A knight in plate crosses 200 ft of open ground. How many arrows fly before he arrives, and are they enough?
distance: 200

sides:
  bow:
    members:
      Ilsa:
        base: archer
        weapons: [{base: longbow, str_rating: 3}, shortsword]
        ready: true
  lance:
    members:
      raider: {base: orc, level: 2, hp: 26, speed: 20, armor: chain-shirt}
