about: More damage against one who is flanked, helpless or off guard, and has a weak spot.
requires: [advantage, flanking]
keys:
  member: {sneak_attack: 0}
riders:
  sneak attack:
    if: >
      sneak_attack > 0 and not target.immune_to_criticals and target.distance <= 30
      and (melee and target.flanked and not target.immune_to_flanking
        or target.helpless or target.off_guard > 0 or net_advantage > 0)
    name: sneak attack
    harm: sneak_attack
    type: same
