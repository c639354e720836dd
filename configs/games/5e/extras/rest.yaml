about: >
  Rests, in a day of fights. In a short rest, Hit Dice are spent for as long as an average roll would not be wasted. A
  long rest restores all hit points, their maximum, and half of all the Hit Dice.
requires: [hit-die]
terms:
  short_rest_minutes: 60
  long_rest_minutes: 480
  long_rest_restores_max_hp: true
  long_rest_healing: max_hp - hp
  # The size of die that comes nearest to its hit points, with the first at its greatest and the rest at the average.
  hit_points_from_dice: max_hp - block.hit_dice * con_bonus
  likely_hit_die: 2 * ((2 * hit_points_from_dice - block.hit_dice + 3) // (2 * block.hit_dice + 2))
  hit_die_faces: hit_die if hit_die else max(4, min(12, likely_hit_die))
  hit_die_roll: 1 + 1d120 % hit_die_faces  # every size of die divides 120
pools:
  hit_dice_left: {most: block.hit_dice, restored_by: nothing}
marks:
  resting:
    quiet: true
    triggers:
      Hit Dice:
        when: [start, healed]     # so one die follows another
        if: hit_dice_left and max_hp - hp >= max(1, hit_die_faces // 2 + con_bonus)
        then: {heal: "max(0, hit_die_roll + con_bonus)", spend: {hit_dice_left: 1}}
        quiet: true
triggers:
  short rest: {when: short rest, then: {gives: {mark: resting, lasts: 1 round}}, quiet: true}
  sleep:
    when: long rest
    quiet: true
    then: {heal: long_rest_healing, gain: {hit_dice_left: "max(1, block.hit_dice // 2)"}}
