about: Channel energy and its feats, and the domains, which a druid may have too.

features:
  channel-energy:
    about: A 30 ft burst of positive energy heals the living or harms the undead.
    group: channel
    requires: [channeling]
    parameters: &channel
      channel_dice: (level + 1) // 2
      channel_dc: 10 + level // 2 + cha_bonus + 2 * improved_channel
      channel_uses: 3 + cha_bonus + 2 * extra_channel
    wraps: {daily_channels: channel_uses if channel_energy else daily_channels}
    spells:
      - name: channel energy (to heal)
        kind: innate
        uses: unlimited
        costs: {channels: 1}
        range: 0
        area: 30
        targets: 100
        healing: (channel_dice)d6
        spares: [undead, construct]
        left_out: &fallen healing enemies who are down
      - name: channel energy (to harm)
        kind: innate
        uses: unlimited
        costs: {channels: 1}
        range: 0
        area: 30
        targets: 100
        harmful: true
        affects: undead
        on_cast:
          let: {energy: (channel_dice)d6 + (level if sun_domain else 0)}
          then:
            to: caught
            if: spell.affects_target
            then:
              # Channel resistance is a bonus against being `turned`.
              if: sun_domain
              then:
                roll: save
                save: will
                with: {dc: channel_dc}
                then: &half {harm: energy // 2, type: positive, counts_as: force}
                else: &whole {harm: energy, type: positive, counts_as: force}
              else: {roll: save, save: will, against: turned, with: {dc: channel_dc}, then: *half, else: *whole}
  channel-negative-energy:
    about: A 30 ft burst of negative energy harms the living or heals the undead.
    group: channel
    requires: [channeling]
    parameters: *channel
    wraps: {daily_channels: channel_uses if channel_negative_energy else daily_channels}
    spells:
      - {name: channel negative energy (to heal), kind: innate, uses: unlimited, costs: {channels: 1}, range: 0,
         area: 30, targets: 100, healing: (channel_dice)d6, affects: undead, left_out: *fallen}
      - &harm
        name: channel negative energy
        kind: innate
        uses: unlimited
        needs: not can_spare_all_friends
        costs: {channels: 1}
        range: 0
        area: 30
        harmful: true
        spares: [undead, construct]
        on_cast:
          let: {energy: (channel_dice)d6}
          then:
            to: caught
            if: spell.affects_target
            then:
              roll: save
              save: will
              with: {dc: channel_dc}
              then: {harm: energy // 2, type: necrotic, counts_as: magic}
              else: {harm: energy, type: necrotic, counts_as: magic}
      - {<<: *harm, name: channel negative energy (selective), needs: can_spare_all_friends, targets: 100}
  selective-channeling: {about: Its channeling passes over as many creatures as its Cha bonus.}
  extra-channel: {about: It channels twice more a day.}
  improved-channel: {about: +2 to the DC of its channeling.}

  healing-domain:
    about: Its touch heals the dying a little, and from level 6 its cure spells heal half as much again.
    group: domain
    requires: [cure-factor]
    wraps:
      cure_factor: 3 / 2 if healing_domain and level >= 6 and kind == 'spell' else cure_factor
    pools:
      rebukes_of_death: {most: "max(0, 3 + wis_bonus) if healing_domain else 0", about: uses of rebuke death}
    spells:
      - {name: rebuke death, kind: innate, level: 1, uses: unlimited, costs: {rebukes_of_death: 1}, range: 5,
         needs: target.hp < 0, healing: 1d4 + level // 2, spares: [undead, construct]}
  sun-domain:
    about: Its channeling adds its level to the damage, and ignores channel resistance.
    group: domain
  weather-domain:
    about: A ray of wind and rain does damage, and gives -2 to hit for a round.
    group: domain
    pools:
      storm_bursts: {most: "max(0, 3 + wis_bonus) if weather_domain else 0", about: storm bursts}
    marks:
      buffeted: {told_as: has -2 to hit, attack: -2}
    spells:
      - {name: storm burst, kind: innate, level: 1, uses: unlimited, costs: {storm_bursts: 1}, range: 30, attack: touch,
         damage: 1d6 + level // 2, damage_type: nonlethal, spares: [undead, construct], condition: buffeted,
         duration: 1 round}
  fire-domain:
    about: A ray of fire and, from level 6, resistance to fire.
    group: domain
    pools:
      fire_bolts: {most: "max(0, 3 + wis_bonus) if fire_domain else 0", about: fire bolts}
    spells:
      - {name: fire bolt, kind: innate, level: 1, uses: unlimited, costs: {fire_bolts: 1}, range: 30,
         attack: touch, damage: 1d6 + level // 2, damage_type: fire}
    marks:
      fire-domain-resistance: {resist: {fire: 10}, quiet: true}
      greater-fire-domain-resistance: {resist: {fire: 20}, quiet: true}
    triggers:
      fire-domain:
        when: start
        for: level >= 6
        then: {if: level < 12, then: {gives: fire-domain-resistance}, else: {gives: greater-fire-domain-resistance}}
        quiet: true
  air-domain:
    about: A ray of lightning and, from level 6, resistance to lightning.
    group: domain
    pools:
      lightning_arcs: {most: "max(0, 3 + wis_bonus) if air_domain else 0", about: lightning arcs}
    spells:
      - {name: lightning arc, kind: innate, level: 1, uses: unlimited, costs: {lightning_arcs: 1}, range: 30,
         attack: touch, damage: 1d6 + level // 2, damage_type: lightning}
    marks:
      air-domain-resistance: {resist: {lightning: 10}, quiet: true}
      greater-air-domain-resistance: {resist: {lightning: 20}, quiet: true}
    triggers:
      air-domain:
        when: start
        for: level >= 6
        then: {if: level < 12, then: {gives: air-domain-resistance}, else: {gives: greater-air-domain-resistance}}
        quiet: true
  earth-domain:
    about: A ray of acid and, from level 6, resistance to acid.
    group: domain
    pools:
      earth_darts: {most: "max(0, 3 + wis_bonus) if earth_domain else 0", about: acid darts}
    spells:
      - {name: acid dart, kind: innate, level: 1, uses: unlimited, costs: {earth_darts: 1}, range: 30,
         attack: touch, damage: 1d6 + level // 2, damage_type: acid}
    marks:
      earth-domain-resistance: {resist: {acid: 10}, quiet: true}
      greater-earth-domain-resistance: {resist: {acid: 20}, quiet: true}
    triggers:
      earth-domain:
        when: start
        for: level >= 6
        then: {if: level < 12, then: {gives: earth-domain-resistance}, else: {gives: greater-earth-domain-resistance}}
        quiet: true
  water-domain:
    about: A ray of cold and, from level 6, resistance to cold.
    group: domain
    pools:
      icicles: {most: "max(0, 3 + wis_bonus) if water_domain else 0", about: icicles}
    spells:
      - {name: icicle, kind: innate, level: 1, uses: unlimited, costs: {icicles: 1}, range: 30,
         attack: touch, damage: 1d6 + level // 2, damage_type: cold}
    marks:
      water-domain-resistance: {resist: {cold: 10}, quiet: true}
      greater-water-domain-resistance: {resist: {cold: 20}, quiet: true}
    triggers:
      water-domain:
        when: start
        for: level >= 6
        then: {if: level < 12, then: {gives: water-domain-resistance}, else: {gives: greater-water-domain-resistance}}
        quiet: true

  # These are known only by name. Each takes the place of the usual domains.
  animal-domain: &unplayed {group: domain, left_out: all of it}
  artifice-domain: *unplayed
  chaos-domain: *unplayed
  charm-domain: *unplayed
  community-domain: *unplayed
  darkness-domain: *unplayed
  death-domain: *unplayed
  destruction-domain: *unplayed
  evil-domain: *unplayed
  glory-domain: *unplayed
  good-domain: *unplayed
  knowledge-domain: *unplayed
  law-domain: *unplayed
  liberation-domain: *unplayed
  luck-domain: *unplayed
  madness-domain: *unplayed
  magic-domain: *unplayed
  nobility-domain: *unplayed
  plant-domain: *unplayed
  protection-domain: *unplayed
  repose-domain: *unplayed
  rune-domain: *unplayed
  strength-domain: *unplayed
  travel-domain: *unplayed
  trickery-domain: *unplayed
  war-domain: *unplayed

unplayed_features:
  [nimbus-of-light, lightning-lord, turn-undead, command-undead, alignment-channel, elemental-channel, channel-smite]
