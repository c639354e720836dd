about: It takes half damage from cold, and does 2d8 fire damage to whoever hits it in melee from within 5 ft.
marks:
  flame-wreathed:
    resist: [cold]
    triggers:
      fire shield:
        when: hit
        if: target.distance <= 5 and not target.missile_in_hand
        then: {to: target, harm: 2d8, type: fire}
