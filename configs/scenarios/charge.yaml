name: An archer against a charge
about: An orc raider, slowed by his mail, crosses open ground. How many arrows fly before he arrives?
distance: 120

sides:
  bow:
    members:
      Ilsa:
        base: archer
        weapons: [{base: longbow, str_rating: 3}, shortsword]
        ready: true
  chargers:
    members:
      raider: {base: orc, level: 4, hp: 42, speed: 20, armor: chainmail}
