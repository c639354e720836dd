about: Driven off. It runs, though it knows no fear, and leaves the field once no enemy is within 100 ft.
marks:
  turned:
    flees: true
    forbids: attack
    triggers:
      turned: {when: begins a turn, if: up and nearest.distance > 100 and not cannot_move, then: leave}
