about: >
  Once a turn, more damage with a finesse or ranged weapon, given advantage, or an ally beside the target and no
  disadvantage.
requires: [common-terms, dice-factor, finesse]
keys:
  member: {sneak_attack: 0}
terms:
  sneaks_as_a_rogue: not die_size(sneak_attack) and sneak_attack == 1   # no dice are written
  sneak_attack_dice: (ceil(level / 2))d6 if sneaks_as_a_rogue else sneak_attack
  # A monster's printed attack does not say whether its weapon has finesse.
  suits_sneak_attack: >
    finesse or (missile and kind != 'thrown') or (weapon.has_attack_bonus and weapon.has_damage)
marks:
  sneak-attack-used: {quiet: true}
  distracted: {quiet: true}
triggers:
  # An agent's estimate sees marks, but not who stands where.
  look for an opening:
    for: sneaks_as_a_rogue and turn_length
    when: begins a turn
    then: {to: enemies, within: 80, if: target.beset, gives: {mark: distracted, lasts: 1}}
    quiet: true
riders:
  sneak attack:
    if: >
      sneak_attack > 0 and suits_sneak_attack and not sneak_attack_used
      and (net_advantage > 0 or ((target.beset or target.distracted) and net_advantage == 0))
    name: sneak attack
    harm: more_dice(dice_factor, sneak_attack_dice)
    type: same
    then: {to: me, gives: {mark: sneak-attack-used, lasts: one_turn}}
