# A scenario says who fights whom. Only `sides`, and `hp` or `base` for each member, are required.
# `tickfight list` shows the creatures, weapons and spells that a `base` can name.
name: My fight
ruleset: action-times             # or another from `tickfight list rulesets`, or a path
distance: 60                      # feet between the front ranks; 5 is touching
# tick: 0.5s                      # a coarser or finer clock
# time_limit: 20 rounds           # then it is a draw
# rules: {interruption: always}   # house rules; `tickfight timing` shows the path of each number

sides:
  party:
    players: true
    members:
      Ilsa:
        base: archer              # what is written here overrides the catalog
        dex: 17
        weapons: [{base: longbow, str_rating: 3}, shortsword]     # the first is in hand
        ready: true               # she starts with her bow drawn
        orders:                   # carried out in turn, before her agent takes over
          - {do: attack, with: longbow, target: shaman, hold_until: target.casting, hold_for: 3s}
      Brand: fighter              # short for {base: fighter}

  raiders:
    agent: default                # from `tickfight list agents`, or the path of a tactic
    members:
      goblin: {base: goblin, count: 3}
      shaman: {base: mage, hp: 12, spells: [{base: magic-missile, uses: 2}]}
      brute:                      # a printed stat block: these numbers are final
        hp: 4d8+4
        ac: 15
        attack_bonus: +5
        weapons: [{base: greatclub, damage: 1d10+4}]
        joins: 6s

# A map is optional. A character is 5 ft: . open, # wall, ~ water, + cover.
# map: |
#   ......#.......
#   ..+...#...+...
#   ..............
#   ......~.......
