name: An archer against a charge
about: An orc raider, slowed by his mail, crosses open ground. How many arrows fly before he arrives?
distance: 200

sides:
  bow:
    members:
      Ilsa:
        base: archer
        weapons: [{base: longbow, str_rating: 3}, shortsword]
        ready: true
  chargers:
    members:
      raider: {base: orc, level: 2, hp: 26, speed: 20, armor: chain-shirt}
