about: It has this many negative levels.
requires: [drain]
marks:
  energy-drained:
    type: [drain, negative-levels]
    stacks: separate
    quiet: true
    triggers:
      drained: {when: start, then: {to: me, roll: lose-levels, with: {points: amount}}, quiet: true}
rolls:
  lose-levels:
    let: {points: 1}
    then:
      - gives: {mark: level-drained, amount: points}
      - {bleed: hit_points_a_level * points, wither: hit_points_a_level * points}
      - {if: level_drained + points >= levels, kill: 1}
