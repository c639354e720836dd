about: It resists cold or fire, and does 2d8 damage of the other to whoever hits it in melee from within 5 ft.
terms:
  is_hit_in_melee: target.distance <= 5 and not target.missile_in_hand
marks:
  flame-wreathed:
    told_as: has a warm fire shield
    resist: [cold]
    triggers:
      fire shield:
        {when: hit, if: is_hit_in_melee, then: {to: target, harm: 2d8, type: fire, counts_as: [spells, magic]}}
  frost-wreathed:
    told_as: has a chill fire shield
    resist: [fire]
    triggers:
      fire shield:
        {when: hit, if: is_hit_in_melee, then: {to: target, harm: 2d8, type: cold, counts_as: [spells, magic]}}
