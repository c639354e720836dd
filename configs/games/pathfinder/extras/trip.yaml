about: A rider. Its CMB against the target's CMD knocks down a target that is at most one size larger.
requires: [cmb]
terms:
  cmd_against_trip: cmd + block.cmd_more_against_trip + cmd_modifier
  size_rank:
    {by: size, fine: 0, diminutive: 1, tiny: 2, small: 3, medium: 4, large: 5, huge: 6, giant: 7, colossal: 8}
rolls:
  trip:
    needs: >
      not (target.prone or target.type_ooze or target.immune_to_trip or target.immune_to_prone)
      and target.size_rank <= size_rank + 1
    let:
      roll: 1d20
      total: roll + cmb + block.cmb_more_to_trip + melee_attack_modifier - spent_on_the_hit
      dc: target.cmd_against_trip
    succeeds: target.helpless or roll == 20 or (roll > 1 and total >= dc)
    then: {tell: is tripped, gives: prone}
