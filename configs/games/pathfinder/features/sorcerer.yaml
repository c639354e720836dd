about: The sorcerer's bloodlines.

features:
  elemental-bloodline:
    about: A ray of fire, resistance to fire from level 3, and a daily blast of it from level 9.
    group: bloodline
    left_out: [elements other than fire, changing a spell's energy to fire]
    pools:
      elemental_rays: {most: "max(0, 3 + cha_bonus) if elemental_bloodline else 0", about: elemental rays}
    wraps:
      spell_dc: 10 + level // 2 + cha_bonus if type == 'elemental-blast' else spell_dc
    spells:
      - {name: elemental ray, kind: innate, level: 1, uses: unlimited, costs: {elemental_rays: 1}, range: 30,
         attack: touch, damage: 1d6 + level // 2, damage_type: fire}
      # The vulnerability lasts through its next turn.
      - {name: elemental blast, kind: innate, level: 4, needs: level >= 9, range: 60, area: 20, damage: (level)d6,
         damage_type: fire, save: ref half, condition: vulnerable-to-fire, duration: next_turn_in + ruleset.round / 100}
    marks:
      elemental-resistance: {resist: {fire: 10}, quiet: true}
      greater-elemental-resistance: {resist: {fire: 20}, quiet: true}
      vulnerable-to-fire: {told_as: is vulnerable to fire, vulnerable: {fire: 3/2}, harmful: true}
    triggers:
      elemental-bloodline:
        when: start
        for: level >= 3
        then: {if: level < 9, then: {gives: elemental-resistance}, else: {gives: greater-elemental-resistance}}
        quiet: true

  # These are known only by name. Each takes the place of the usual bloodline.
  aberrant-bloodline: &unplayed {group: bloodline, left_out: all of it}
  abyssal-bloodline: *unplayed
  arcane-bloodline: *unplayed
  celestial-bloodline: *unplayed
  destined-bloodline: *unplayed
  draconic-bloodline: *unplayed
  fey-bloodline: *unplayed
  infernal-bloodline: *unplayed
  undead-bloodline: *unplayed
