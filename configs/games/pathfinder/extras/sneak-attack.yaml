about: More damage against one who is flanked or denied its Dex bonus, and not concealed. A shot must be within 30 ft.
requires: [flanking]
keys:
  member: {sneak_attack: 0}
terms:
  is_sneak_attack: >
    sneak_attack > 0 and not target.immune_to_criticals and (melee or target.distance <= 30) and not is_concealed
    and (melee and target.flanked and not target.immune_to_flanking
      or target.helpless or target.off_guard > 0 or is_unseen and target.can_be_caught_out)
riders:
  sneak attack: {if: is_sneak_attack, name: sneak attack, harm: sneak_attack, type: same}
