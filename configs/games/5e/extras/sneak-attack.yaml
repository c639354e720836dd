about: Once a turn, more damage with advantage, or with an ally beside the target and no disadvantage.
requires: [common-terms, dice-factor]
keys:
  member: {sneak_attack: 0}
marks:
  sneak-attack-used: {quiet: true}
riders:
  sneak attack:
    if: sneak_attack > 0 and not sneak_attack_used and (net_advantage > 0 or (target.beset and net_advantage == 0))
    name: sneak attack
    harm: more_dice(dice_factor, sneak_attack)
    type: same
    then: {to: me, gives: {mark: sneak-attack-used, lasts: one_turn}}
