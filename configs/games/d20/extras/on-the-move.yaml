about: An option. A move may run `beside` a shot, which takes a penalty, or a spell, which takes a check to keep.
options:
  on_the_move: [false, true]
  moving_shot_penalty: 4
  moving_spell_dc: 10             # plus the spell's level
terms:
  moves_beside: on_the_move and not ruleset.has_turns
marks:
  unsteady: {missile_attack: -moving_shot_penalty, ends_on: attack, told_as: is shooting on the move}
  jolted: {quiet: true}
rolls:
  casting on the move:
    let: {total: save_roll + level + casting_bonus, dc: moving_spell_dc + casting_level}
    succeeds: total >= dc
    tells: [total, dc]
    else: {to: me, counter: 1}
triggers:
  moves while shooting:
    for: moves_beside
    when: moves
    if: moving and shooting and not unsteady
    then: {gives: unsteady}
    quiet: true
  moves while casting:
    for: moves_beside
    when: moves
    if: moving and casting_level >= 0 and not jolted
    then: [{gives: jolted}, {roll: casting on the move}]
    quiet: true
  steadies:
    for: moves_beside
    when: begins an action
    if: ticks_in_action == 0 and (unsteady or jolted)
    then: {removes: [unsteady, jolted]}
    quiet: true
