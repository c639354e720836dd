about: >
  The spells of the System Reference Document 5.1. A minute is 10 rounds, and a `condition` with no `duration` lasts as
  long as the `concentration`. A cube or a square is a circle of about its area, and a wall is a small circle.
  A spell that does no damage may have a `damage_type`, which says what immunities and saves it meets.
  A zone's mark `...-this-turn` limits it to one entry a turn. Those whom it appears on get that mark too,
  as they did not enter it. Harm with a `type` of its own has to say that it `counts_as` a spell's.
  Where a condition or a zone only stands in for a spell, `left_out` is `all but this:` and says what is played.
  A reaction `grants` a feature, and its empty `then` tells the importer that it is played.

spells:
  # Cantrips.
  acid-splash:
    {level: 0, uses: unlimited, range: 60, area: 5, targets: 2, save: dex negates,
     damage: (cantrip_dice)d6 + bonus_damage, damage_type: acid, picks_targets: true}
  chill-touch:
    {level: 0, uses: unlimited, range: 120, attack: armor, damage: (cantrip_dice)d8, damage_type: necrotic,
     condition: withered, duration: until_turn_starts,
     then: {if: target.type_undead, gives: {mark: daunted, lasts: until_turn_ends}},
     left_out: letting aid raise current hit points}
  eldritch-blast:
    {level: 0, uses: unlimited, range: 120, attack: armor, rays: cantrip_dice, damage: 1d10 + bonus_damage,
     damage_type: force, then: {if: beam_push, push: beam_push}, left_out: sharing the beams among targets}
  fire-bolt:
    {level: 0, uses: unlimited, range: 120, attack: armor, damage: (cantrip_dice)d10 + bonus_damage, damage_type: fire}
  poison-spray:
    {level: 0, uses: unlimited, range: 10, save: con negates, damage: (cantrip_dice)d12 + bonus_damage,
     damage_type: poison}
  produce-flame:
    {level: 0, uses: unlimited, range: 30, attack: armor, damage: (cantrip_dice)d8 + bonus_damage, damage_type: fire}
  ray-of-frost:
    {level: 0, uses: unlimited, range: 60, attack: armor, damage: (cantrip_dice)d8 + bonus_damage, damage_type: cold,
     condition: chilled, duration: until_turn_starts}
  resistance:
    {level: 0, uses: unlimited, range: 5, condition: steadied, concentration: 10 rounds,
     left_out: ["choosing the save, which is the next one", using it up on a death save or by an idle agent]}
  sacred-flame:
    {level: 0, uses: unlimited, range: 60, save: dex negates, ignores_cover: true, damage: (cantrip_dice)d8,
     damage_type: radiant}
  shillelagh:
    {level: 0, uses: unlimited, quickened: true, range: 0, condition: wood-wielding, duration: 10 rounds}
  shocking-grasp:
    level: 0
    uses: unlimited
    range: 5
    attack: armor
    advantage_to_hit: &wears-metal target.armor_bonus >= 3      # a chain shirt or better
    damage: (cantrip_dice)d8 + bonus_damage
    damage_type: lightning
    then: {if: target.reactions, spend: {reactions: 1}}
  spare-the-dying: {level: 0, uses: unlimited, range: 5, spares: &lifeless [undead, construct], then: stabilize}
  true-strike:
    {level: 0, uses: unlimited, range: 30, harmful: true, concentration: until_turn_ends,
     then: [{tell: is sized up}, {to: me, gives: sure-striking}],
     left_out: [waiting for the next turn, keeping it through an attack on another target]}
  vicious-mockery:
    {level: 0, uses: unlimited, range: 60, save: wis negates, damage_type: psychic,
     damage: 0 if target.deafened or target.unconscious or target.asleep else (cantrip_dice)d4,
     then: {if: not (target.deafened or target.unconscious or target.asleep),
            gives: {mark: mocked, lasts: target.until_turn_ends}}}

  # Level 1.
  animal-friendship:
    {level: 1, range: 30, save: wis negates, affects: beast, damage_type: charmed,
     then: {if: target.int < 4, gives: {mark: charmed, lasts: 14400 rounds, ends_on: damage}},
     left_out: "all but this: if its Int is below 4, it aims no attack or harmful spell at the caster, until anyone
       damages it. It fights all others as before"}
  bane:
    {level: 1, range: 30, targets: spell_level + 2, save: cha negates, condition: cursed, harmful: true,
     concentration: 10 rounds}
  bless: {level: 1, range: 30, targets: spell_level + 2, condition: blessed, concentration: 10 rounds}
  burning-hands: {level: 1, cone: 15, save: dex half, damage: (spell_level + 2)d6 + bonus_damage, damage_type: fire}
  charm-person:
    {level: 1, range: 30, targets: spell_level, save: wis negates, advantage_to_resist: true,
     affects: humanoid, damage_type: charmed, then: {gives: {mark: charmed, lasts: 600 rounds, ends_on: damage}},
     left_out: "all but this: it aims no attack or harmful spell at the caster, until anyone damages it. It fights
       all others as before"}
  color-spray:
    level: 1
    cone: 15
    harmful: true
    on_cast:
      to: caught
      budget: (2 * spell_level + 4)d10
      price: >
        1000000 if target.asleep or target.unconscious or target.sightless or target.immune_to_blinded else target.hp
      if: spell.affects_target
      gives: {mark: blinded, lasts: 1 round}
  command:
    {level: 1, range: 60, targets: spell_level, save: wis negates, spares: undead, condition: halted,
     duration: target.until_turn_ends,
     left_out: "all but this: Halt. Until its next turn ends it does not move, attack, cast or use an item, even as a
       reaction. It need not hear or understand"}
  cure-wounds:
    {level: 1, range: 5, healing: (spell_level)d8 + casting_bonus + bonus_healing, spares: *lifeless,
     usually: 4 * target.hp <= target.max_hp,
     on_cast: &heals-its-caster {if: own_bonus_healing and target.distance > 0, to: me, heal: own_bonus_healing}}
  divine-favor: {level: 1, quickened: true, range: 0, condition: divinely-favored, concentration: 10 rounds}
  entangle:
    level: 1
    range: 90
    area: 10
    save: str negates
    condition: entangled
    concentration: 10 rounds
    harmful: true
    then: &struggles
      after: target.next_turn_in
      only_one: struggle
      if: target.entangled and not (target.dead or target.fled)
      then: {roll: struggling, with: {dc: difficulty}, then: {removes: entangled}, else: again}
    on_cast: {zone: on-rough-ground}
  expeditious-retreat:
    {level: 1, quickened: true, range: 0, condition: dashing, concentration: 100 rounds,
     left_out: "all but this: its caster can cover its speed once more in each turn, which takes no bonus action"}
  faerie-fire:
    {level: 1, range: 60, area: 10, save: dex negates, condition: outlined, harmful: true, concentration: 10 rounds}
  false-life: {level: 1, range: 0, then: {gain: {temporary_hp: "max(0, 1d4 + 5 * spell_level - 1 - temporary_hp)"}}}
  fog-cloud:
    {level: 1, range: 120, area: 20, concentration: 600 rounds, harmful: true, on_cast: {zone: in-fog},
     left_out: "all but this: in a 20 ft radius, from any slot, whoever is inside neither sees nor is seen, so
       advantage and disadvantage cancel for attacks by or on it, and it neither makes nor draws opportunity attacks.
       Special senses do not help, and those outside see across it"}
  grease:
    level: 1
    range: 60
    area: 5
    harmful: true
    left_out: its size of 2 by 2 squares (it covers 3 by 3)
    on_cast:
      zone:
        mark: on-grease
        lasts: 10 rounds
        each_turn: &ends-on-grease
          after: turn_length
          only_one: grease
          if: target.up and target.on_grease
          then: &slips
            if: not (target.prone or target.airborne or target.out_of_reach)
            roll: save
            save: dex
            else: {gives: prone}
        then: [*slips, {if: turn_length and target.taking_turn, then: *ends-on-grease}]
  guiding-bolt:
    {level: 1, range: 120, attack: armor, damage: (spell_level + 3)d6, damage_type: radiant, condition: glowing,
     duration: until_turn_ends,
     # This attack uses up an earlier glow, so the new one is given again after that.
     then: {if: target.glowing,
            then: {next_wave: true, then: {next_wave: true, gives: {mark: glowing, lasts: until_turn_ends}}}}}
  healing-word:
    {level: 1, quickened: true, range: 60, healing: (spell_level)d4 + casting_bonus + bonus_healing, spares: *lifeless,
     on_cast: *heals-its-caster, usually: target.down or (target.distance == 0 and 5 * hp <= max_hp)}
  hellish-rebuke: {level: 1, grants: hellish-rebuke-reaction}
  heroism:
    {level: 1, range: 5, condition: emboldened, amount: "max(1, casting_bonus)", concentration: 10 rounds,
     left_out: [the return of an earlier fear when it ends, a casting bonus below 1 (it counts as 1)]}
  hideous-laughter:
    level: 1
    range: 30
    save: wis negates
    harmful: true
    concentration: 10 rounds
    then:
      if: target.int > 4
      gives: [convulsing, prone, sprawled, {mark: convulsing-dc, amount: difficulty}]
      then:
        after: target.until_turn_ends
        if: target.convulsing and not (target.dead or target.fled)
        then: {roll: save, save: wis, then: end_spell, else: again}
  hunters-mark:
    {level: 1, quickened: true, range: 90, harmful: true, concentration: 600 rounds,
     then: [{tell: is marked}, {to: me, gives: hunting, removes: seeking-quarry}], on_cast: {to: me, gives: on-a-hunt},
     reuse: {sustained: true, needs: seeking_quarry and not quarry_just_fell}}
  inflict-wounds: {level: 1, range: 5, attack: armor, damage: (spell_level + 2)d10, damage_type: necrotic}
  longstrider: {level: 1, range: 5, targets: spell_level, condition: fleet-footed, duration: 600 rounds}
  mage-armor: {level: 1, range: 5, condition: mage-armored, amount: 3, duration: 4800 rounds}
  magic-missile:
    {level: 1, range: 120, damage: (spell_level + 2)d4 + spell_level + 2 + bonus_damage, damage_type: force,
     left_out: sharing the darts among targets}
  protection-from-evil-and-good:
    {level: 1, range: 5, condition: protected, concentration: 100 rounds,
     left_out: "all but this: aberrations, celestials, elementals, fey, fiends and undead have disadvantage on
       attacks against it"}
  sanctuary:
    {level: 1, quickened: true, range: 30, condition: in-sanctuary, amount: difficulty, duration: 10 rounds,
     left_out: [turning to a new target after a failed save, telling a harmful spell from a breath or other power,
                "advantage, disadvantage and legendary resistance on that save",
                lasting through a harmful spell that catches no enemy]}
  shield: {level: 1, grants: shield-spell}
  shield-of-faith: {level: 1, quickened: true, range: 60, condition: shielded, amount: 2, concentration: 100 rounds}
  sleep:
    level: 1
    range: 90
    area: 20
    spares: undead
    harmful: true
    on_cast:
      to: caught
      budget: (2 * spell_level + 3)d8
      price: >
        1000000 if target.asleep or target.unconscious or not spell.affects_target
        or target.immune_to_charmed or target.immune_to_asleep or target.immune_to_unconscious else target.hp
      gives: {mark: asleep, lasts: 10 rounds}
    left_out: shaking a sleeper awake
  thunderwave:
    {level: 1, cone: 15, save: con half, damage: (spell_level + 1)d8 + bonus_damage, damage_type: thunder,
     then: {push: 10}, left_out: "the corners of its cube, as it is played as a cone"}

  # Level 2.
  acid-arrow:
    {level: 2, range: 90, attack: armor, half_on_miss: true, damage: (spell_level + 2)d4 + bonus_damage,
     damage_type: acid,
     then: {after: target.until_turn_ends, harm: (spell_level)d4, type: acid, counts_as: &magic [spells, magic]}}
  aid:
    level: 2
    range: 30
    targets: 3
    harmful: false
    then:
      if: not target.aided
      let: {boost: 5 * (spell_level - 1)}
      wither: -((boost + target.exhaustion_4 - 1) // 2 if target.exhaustion >= 4 else boost)
      heal: boost
      then: {next_wave: true, gives: {mark: aided, lasts: 4800 rounds}}     # by then one who was down is up
    left_out: replacing an earlier aid from a lower slot
  barkskin: {level: 2, range: 5, condition: bark-skinned, concentration: 600 rounds,
     left_out: counting cover and other spells toward the 16}
  blindness-deafness:
    {level: 2, range: 30, targets: spell_level - 1, save: con negates, condition: blinded,
     duration: 10 rounds, repeats: true, harmful: true,
     left_out: deafening}
  blindness: {base: blindness-deafness}
  blur: {level: 2, range: 0, condition: blurred, concentration: 10 rounds}
  branding-smite:
    {level: 2, quickened: true, range: 0, condition: smiting, amount: spell_level, concentration: 10 rounds,
     left_out: ending the brand with concentration}
  calm-emotions:
    {level: 2, range: 60, area: 20, save: cha negates, affects: humanoid, condition: pacified,
     concentration: 10 rounds,
     left_out: "all but this: each who fails, friend or enemy, makes no attack and uses no harmful spell or power
       until it is attacked, or it or one of its side is damaged. It keeps any fear or charm"}
  darkness:
    {level: 2, range: 60, area: 15, concentration: 100 rounds, harmful: true, on_cast: {zone: in-darkness},
     left_out: "all but this: in a fixed circle, whoever is inside neither sees nor is seen, so advantage and
       disadvantage cancel for attacks by or on it, and it neither makes nor draws opportunity attacks. Special
       senses and light do not help, and those outside see across it"}
  enhance-ability:
    {level: 2, range: 5, targets: spell_level - 1, concentration: 600 rounds,
     then: {gain: {temporary_hp: "max(0, 2d6 - target.temporary_hp)"}},
     left_out: "all but this: 2d6 temporary hit points, which outlast the spell"}
  enlarge-reduce:
    {level: 2, range: 30, condition: enlarged, concentration: 10 rounds,
     forms: [{name: reduce, range: 30, save: con negates, condition: reduced, harmful: true, concentration: 10 rounds}],
     left_out: "all but this: 1d4 more damage with weapons and advantage on Str saves or, reduced, 1d4 less (2d4 on a
       critical hit) and disadvantage on Str saves. Size, reach and checks do not change"}
  enlarge: {base: enlarge-reduce}
  flame-blade:
    {level: 2, range: 5, attack: armor, damage: (spell_level // 2 + 2)d6, damage_type: fire, concentration: 100 rounds,
     reuse: {sustained: true}, left_out: casting it as a bonus action ahead of the first swing}
  flaming-sphere:
    level: 2
    range: 60
    save: dex half
    damage: (spell_level)d6
    damage_type: fire
    concentration: 10 rounds
    on_cast:
      - &used-for-this-turn {to: me, gives: {mark: sustained-already, lasts: one_turn}}
      - zone:
          mark: in-scorching-heat
          radius: 5
          each_turn: &ends-in-heat
            only_one: heat
            after: turn_length
            if: target.up and target.in_scorching_heat
            then: {roll: save-for-half, save: dex, with: {dose: spell.damage}}
          then: {if: turn_length and target.taking_turn, then: *ends-in-heat}
    reuse: &as-a-bonus-action {sustained: true, quickened: true, recharge: 1 round}
    left_out: "all but this: it rams anyone within 60 ft of the caster, for free as it is cast and then as a bonus
      action. It also burns whoever ends a turn in or beside the square of its first victim, and that place never
      moves"
  gust-of-wind:
    level: 2
    line: 60
    concentration: 10 rounds
    on_cast:
      {zone: {mark: in-a-gale, each_turn: {if: not target.out_of_reach, roll: save, save: str, else: {push: 15}}}}
    left_out: "all but this: a line 5 ft wide stays where it was cast. Whoever starts a turn in it makes a Str save,
      or is pushed 15 ft away from where the caster then stands, which is off the line if the caster has left it"
  heat-metal:
    level: 2
    range: 60
    damage: (spell_level)d8 if target.armor_bonus >= 3 else 0
    damage_type: fire
    concentration: 10 rounds
    then: {if: *wears-metal, then: {if: not target.immune_to_fire, gives: {mark: scorched, lasts: until_turn_starts}}}
    on_cast: *used-for-this-turn
    reuse: *as-a-bonus-action
    left_out: [heating a weapon, keeping to the first target, heating it again from over 60 ft away or through a wall,
               using a spiritual weapon in the turn that it is cast]
  hold-person:
    {level: 2, range: 60, targets: spell_level - 1, save: wis negates, affects: humanoid,
     condition: paralyzed, repeats: true, concentration: 10 rounds}
  invisibility:
    {level: 2, range: 5, targets: spell_level - 1, concentration: 600 rounds,
     then: &fades {gives: {mark: invisible, ends_on: [attack, harmful spell]}},
     left_out: [ending on a spell that does no harm, lasting through a breath or other harmful power]}
  lesser-restoration:
    level: 2
    range: 5
    then:
      if: target.paralyzed or target.held
      then: {removes: [paralyzed, held]}
      else:
        if: target.blinded
        then: {removes: blinded}
        else: {if: target.poisoned, then: {removes: poisoned}, else: {removes: deafened}}
    left_out: [curing a disease that does not blind, choosing the condition]
  magic-weapon:
    {level: 2, quickened: true, range: 5, condition: magic-armed, amount: "min(3, spell_level // 2)",
     concentration: 600 rounds, left_out: the limit to one plain weapon}
  mirror-image:
    {level: 2, range: 0, condition: duplicated, duration: 10 rounds,
     then: {if: target.duplicates_lost, removes: duplicates-lost}}
  moonbeam:
    level: 2
    range: 120
    area: 5
    damage_type: radiant
    disadvantage_to_resist: target.type_shapechanger
    concentration: 10 rounds
    harmful: true
    on_cast:
      - {to: caught, gives: {mark: in-moonlight-this-turn, lasts: one_turn}}
      - zone:
          mark: in-moonlight
          each_turn: &moonlight {roll: save-for-half, save: con, with: {dose: (spell_level)d10}}
          then:
            if: not target.in_moonlight_this_turn
            gives: {mark: in-moonlight-this-turn, lasts: one_turn}
            then: *moonlight
    left_out: [moving the beam, undoing a change of shape]
  prayer-of-healing:
    {level: 2, casting_time: 100 rounds, range: 30, targets: 6,
     healing: (spell_level)d8 + casting_bonus + bonus_healing, spares: *lifeless,
     on_cast: &also-heals-its-caster {if: own_bonus_healing, to: me, heal: own_bonus_healing}}
  protection-from-poison:
    {level: 2, range: 5, condition: poison-resistance, duration: 600 rounds, then: {removes: poisoned}}
  ray-of-enfeeblement:
    level: 2
    range: 60
    attack: armor
    condition: enfeebled
    concentration: 10 rounds
    harmful: true
    then:
      after: target.until_turn_ends
      if: target.enfeebled and not (target.dead or target.fled)
      then: {roll: save, save: con, then: end_spell, else: again}
    left_out: [halving the damage that a trait or spell adds, sparing a natural weapon that uses Dex]
  scorching-ray:
    {level: 2, range: 120, attack: armor, rays: spell_level + 1, damage: 2d6, damage_type: fire,
     then: {if: bonus_damage,
            then: {after: turn_length, only_one: ray, harm: bonus_damage, type: fire, counts_as: *magic}},
     left_out: sharing the rays among targets}
  see-invisibility:
    {level: 2, range: 0, condition: seeing-invisible, duration: 600 rounds, left_out: seeing the Ethereal Plane}
  shatter:
    {level: 2, range: 60, area: 10, save: con half, damage: (spell_level + 1)d8 + bonus_damage, damage_type: thunder,
     disadvantage_to_resist: target.type_construct,
     left_out: disadvantage for creatures of stone or metal that are not constructs}
  silence:
    {level: 2, range: 120, area: 20, concentration: 100 rounds, harmful: true,
     on_cast: [{zone: silenced}, {zone: deafened}], left_out: casting spells that have no verbal part}
  spike-growth:
    {level: 2, range: 150, area: 20, concentration: 100 rounds, harmful: true, on_cast: {zone: on-spikes},
     left_out: [damage from a push, damage for the step in (the step out hurts instead)]}
  spiritual-weapon:
    {level: 2, quickened: true, range: 60, attack: armor, melee_spell: true,
     damage: (spell_level // 2)d8 + casting_bonus, damage_type: force, on_cast: *used-for-this-turn,
     reuse: *as-a-bonus-action, reuse_for: 10 rounds,
     left_out: "all but this: as a bonus action, its caster makes a melee spell attack on anyone within 60 ft of
       itself. The weapon has no place on the field"}
  suggestion:
    {level: 2, range: 30, save: wis negates, condition: entranced, concentration: 4800 rounds,
     left_out: "all but this: it does not act or move, and loses its concentration and grapples, until anyone damages
       it. It is no easier to hit, and makes saves as usual. It need not hear or understand"}
  warding-bond:
    {level: 2, range: 5, condition: bonded, duration: 600 rounds, harmful: false,
     then: [{removes: [bond-received, bond-given]}, {gives: {mark: bond-received, lasts: 600 rounds}},
            {to: me, gives: [{mark: bond-given, lasts: 600 rounds}, {mark: bonded-giver, lasts: 600 rounds}]},
            {if: target.distance == 0, gives: {mark: bonded-to-itself, lasts: 600 rounds}}],
     left_out: [ending when the two are over 60 ft apart (only the sharing stops), resisting the shared damage]}
  web:
    level: 2
    range: 60
    area: 10
    concentration: 600 rounds
    harmful: true
    on_cast:
      zone:
        mark: in-webs
        each_turn: &webs
          if: not (target.entangled or target.out_of_reach)
          roll: save
          save: dex
          else:
            - gives: entangled
            - next_wave: true
              if: target.entangled  # it may be immune
              then: {roll: struggling, with: {dc: difficulty}, then: {removes: entangled}}
            - *struggles
        then: {if: target.taking_turn, then: *webs}
    left_out: [burning the webs, freeing one who is pushed out,
               denying a try to escape to one who acts and then walks in]

  # Level 3.
  animate-dead:
    {level: 3, casting_time: 10 rounds, range: 0, summons: {creature: zombie, count: 2 * spell_level - 5, most: 5},
     left_out: [the need for a corpse, skeletons, more than five, the bonus action to command them]}
  beacon-of-hope:
    {level: 3, range: 0, area: 30, condition: hopeful, concentration: 10 rounds, left_out: making healing its greatest}
  bestow-curse:
    level: 3
    range: 5
    save: wis negates
    condition: hexed
    concentration: (10 if spell_level == 3 else 100 if spell_level == 4 else 0) rounds
    harmful: true
    then:
      let: {rank: target.curse_rank + 1}
      gives: {mark: curse-rank, amount: rank}
      then:
        after: target.next_turn_in
        # Agents weigh the first turn with neither mark in place. A cure leaves the rank.
        if: (target.hexed or (is_first and target.curse_rank < rank)) and not (target.dead or target.fled)
        keeps: {is_first: true}
        then:
          - if: target.curse_rank <= rank
            then: {roll: save, save: wis, else: &loses-its-action {gives: {mark: occupied, lasts: one_turn}}}
          - again: {is_first: false}
    left_out: every curse but the one that wastes actions
  blink: {level: 3, range: 0, condition: blinking, duration: 10 rounds,
     left_out: "all but this: half the time, from the end of its turn to the start of its next, its caster is out of
       reach. It keeps its square, makes no attack, and is neither harmed nor touched by others' spells and auras.
       Its own spells go on"}
  call-lightning:
    {level: 3, range: 120, area: 5, save: dex half, damage: (spell_level)d10, damage_type: lightning,
     concentration: 100 rounds, reuse: {sustained: true},
     left_out: [the need for room overhead, keeping under the cloud, the extra die in a storm]}
  conjure-animals:
    {level: 3, range: 0, concentration: 600 rounds,
     summons: {creature: fey-bear, count: "2 * min(3, (spell_level - 1) // 2)", most: 6},
     left_out: any beasts but brown bears beside the caster}
  counterspell: {level: 3, grants: counterspell-reaction}
  fear:
    {level: 3, cone: 30, save: wis negates, condition: terrified, concentration: 10 rounds,
     left_out: "all but this: until the spell ends, with no later save, it runs from its nearest enemy. It does not
       attack, cast or use an item, even when cornered or as a reaction, and drops nothing"}
  fireball:
    {level: 3, range: 150, area: 20, save: dex half, damage: (spell_level + 5)d6 + bonus_damage, damage_type: fire}
  fly:
    {level: 3, range: 5, targets: spell_level - 2, condition: flying, concentration: 100 rounds,
     left_out: "all but this: a speed of at least 60 ft, and it is above spikes, grease and, with turns, rough
       ground. There is no height, so melee attacks reach it and it never falls"}
  gaseous-form:
    level: 3
    range: 5
    concentration: 600 rounds
    harmful: false
    # It needs a willing creature, and only a group can tell friends from enemies.
    then:
      - gives: {mark: touched-by-mist, lasts: one_turn}
      - next_wave: true
        then:
          - removes: touched-by-mist
          - {to: side, if: target.touched_by_mist, gives: gaseous}
          - {to: enemies, within: 5, if: target.touched_by_mist, tell: is unwilling}
    left_out: "all but this: its speed is 10 ft, above spikes, grease and rough ground. It cannot attack, cast or use
      an item, takes half damage from plain weapons, and has advantage on Str, Dex and Con saves, until it falls. It
      passes through nobody, and can be held"
  haste:
    {level: 3, range: 30, condition: haste, concentration: 10 rounds,
     left_out: using the extra action except beside an attack}
  hypnotic-pattern:
    {level: 3, range: 120, area: 15, save: wis negates, concentration: 10 rounds,
     damage_type: charmed,
     left_out: "all but this: each who can see and fails does not act or move, and loses its concentration and
       grapples, until anyone damages it. It is no easier to hit, and nobody shakes it awake",
     then: {if: not (target.sightless or target.unconscious or target.asleep), gives: entranced}}
  lightning-bolt:
    {level: 3, line: 100, save: dex half, damage: (spell_level + 5)d6 + bonus_damage, damage_type: lightning}
  magic-circle:
    {level: 3, casting_time: 10 rounds, range: 10, area: 10, harmful: false,
     on_cast: {zone: {mark: hallowed, lasts: (600 * (spell_level - 2)) rounds}},
     left_out: "all but this: celestials, elementals, fey, fiends and undead have disadvantage on attacks against
       anyone inside. They come and go, charm and frighten as usual"}
  mass-healing-word:
    {level: 3, quickened: true, range: 60, targets: 6, healing: (spell_level - 2)d4 + casting_bonus + bonus_healing,
     spares: *lifeless, on_cast: *also-heals-its-caster, usually: allies_down}
  plant-growth:
    {level: 3, range: 150, area: 100, harmful: true, on_cast: {zone: in-thickets},
     left_out: [leaving parts clear, the need for plants]}
  protection-from-energy:
    <<: &energy-ward {level: 3, range: 5, concentration: 600 rounds}
    condition: fire-resistance
    forms:
      - {<<: *energy-ward, name: protection-from-acid, condition: acid-resistance}
      - {<<: *energy-ward, name: protection-from-cold, condition: cold-resistance}
      - {<<: *energy-ward, name: protection-from-lightning, condition: lightning-resistance}
      - {<<: *energy-ward, name: protection-from-thunder, condition: thunder-resistance}
  remove-curse: {level: 3, range: 5, then: {removes: hexed}, left_out: any curse but that of bestow curse}
  sleet-storm:
    level: 3
    range: 150
    area: 40
    concentration: 10 rounds
    harmful: true
    on_cast:
      - {to: caught, gives: {mark: in-sleet-this-turn, lasts: one_turn}}
      - zone:
          mark: in-sleet
          each_turn:
            - &slips-in-sleet {<<: *slips, else: {gives: [prone, sprawled]}}
            - if: target.sustaining and not target.out_of_reach
              then: {roll: save, save: con, else: {tell: loses concentration, removes: concentrating}}
          then:
            if: not target.in_sleet_this_turn
            gives: {mark: in-sleet-this-turn, lasts: one_turn}
            then: *slips-in-sleet
    left_out: [blocking sight across it, testing concentration except as a turn starts]
  slow:
    {level: 3, range: 120, area: 20, targets: 6, save: wis negates, condition: slow, repeats: true,
     picks_targets: true, concentration: 10 rounds,
     left_out: [delaying its victims' spells, limiting their rays to one]}
  spirit-guardians:
    level: 3
    range: 0
    area: 15
    targets: 99                   # it spares friends
    damage_type: radiant
    concentration: 100 rounds
    harmful: true
    on_cast:
      to: me
      zone:
        mark: in-a-ring-of-spirits
        follows: true
        affects: enemies
        each_turn: &spirits {roll: save-for-half, save: wis, with: {dose: (spell_level)d8}}
        then:
          if: target.taking_turn and not target.in_a_ring_of_spirits_this_turn
          gives: {mark: in-a-ring-of-spirits-this-turn, lasts: one_turn}
          then: *spirits
    left_out: the necrotic damage of an evil caster
  stinking-cloud:
    level: 3
    range: 90
    area: 20
    concentration: 10 rounds
    harmful: true
    on_cast:
      zone:
        mark: in-fumes
        each_turn:
          if: not (target.immune_to_poison or target.out_of_reach)
          then: {roll: save, save: con, against: poison, else: *loses-its-action}
    left_out: [blocking sight across it, sparing those who do not breathe]
  vampiric-touch:
    {level: 3, range: 5, attack: armor, damage: (spell_level)d6, damage_type: necrotic, concentration: 10 rounds,
     then: {to: me, heal: dealt // 2}, reuse: {sustained: true}}
  wind-wall:
    {level: 3, range: 120, area: 10, save: str half, damage: 3d8, damage_type: bludgeoning, concentration: 10 rounds,
     left_out: "all but this: 3d8 damage, once, in a 10 ft radius. No wall remains"}

  # Level 4.
  banishment:
    {level: 4, range: 60, targets: spell_level - 3, save: cha negates, condition: banished, harmful: true,
     concentration: 10 rounds,
     left_out: "all but this: until the spell ends it cannot act, and is out of reach. It keeps its square, and is
       neither harmed nor touched by others' spells and auras. It always comes back"}
  black-tentacles:
    level: 4
    range: 90
    area: 10
    concentration: 10 rounds
    harmful: true
    on_cast:
      - {to: caught, gives: {mark: in-tentacles-this-turn, lasts: one_turn}}
      - zone:
          mark: in-tentacles
          each_turn: &tentacles
            if: target.entangled
            then:
              - &crush {harm: 3d6, type: bludgeoning, counts_as: *magic}
              - roll: struggling
                with: {dc: difficulty, bonus: "max(target.str_bonus, target.dex_bonus)"}
                then: {removes: entangled}
            else: {if: not target.out_of_reach, then: {roll: save, save: dex, else: [*crush, {gives: entangled}]}}
          then:
            if: not target.in_tentacles_this_turn
            gives: {mark: in-tentacles-this-turn, lasts: one_turn}
            then: *tentacles
    left_out: [a try to escape in the turn that it is caught or once it is pushed out,
               a save for one whom another spell has entangled]
  blight:
    {level: 4, range: 30, save: con half, damage: 8 * (spell_level + 4) if target.type_plant else (spell_level + 4)d8,
     damage_type: necrotic, disadvantage_to_resist: target.type_plant, spares: *lifeless}
  confusion:
    {level: 4, range: 90, area: 10, save: wis negates, condition: confused, repeats: true, harmful: true,
     concentration: 10 rounds,
     left_out: "all but this: in a 10 ft radius, from any slot. It has no reactions, and rolls a d10 each turn. On 1
       to 6 it does nothing, and on 7 or 8 it only strikes someone within 5 ft at random, if it has a melee weapon in
       hand"}
  conjure-minor-elementals:
    {level: 4, casting_time: 10 rounds, range: 0, concentration: 600 rounds,
     summons: {creature: gargoyle, count: spell_level // 2 - 1, most: 3},
     left_out: any elementals but gargoyles beside the caster}
  conjure-woodland-beings:
    {level: 4, range: 0, concentration: 600 rounds,
     summons: {creature: satyr, count: 4 * (spell_level // 2 - 1), most: 12},
     left_out: any fey but satyrs beside the caster}
  death-ward:
    {level: 4, range: 5, condition: death-warded, duration: 4800 rounds,
     left_out: stopping what kills without damage (except power word kill)}
  dominate-beast: {base: dominate-monster, level: 4, affects: beast, concentration: 10 rounds}
  faithful-hound:
    level: 4
    range: 30
    area: 5
    targets: 99                   # it spares friends
    harmful: true
    on_cast:
      zone:
        mark: in-reach-of-a-hound
        affects: enemies
        lasts: 4800 rounds
        each_turn:
          let: {bite: 1d20}
          if: bite == 20 or (bite > 1 and bite + spell_to_hit >= target.usual_ac)
          harm: (8 if bite == 20 else 4)d8
          type: piercing
          counts_as: *magic
    left_out: "all but this: each enemy who starts a turn in or beside one square is bitten, with a plain d20 against
      its AC. Advantage, cover and bonuses to AC such as shield of faith do not count, and the caster may be any
      distance away"
  fire-shield:
    {level: 4, range: 0, condition: flame-wreathed, duration: 100 rounds,
     forms: [{name: chill-shield, range: 0, condition: frost-wreathed, duration: 100 rounds}],
     left_out: telling melee from ranged attacks except by whether a missile weapon is in hand}
  freedom-of-movement:
    {level: 4, range: 5, condition: unfettered, duration: 600 rounds,
     then: {removes: [grappled, restrained, entangled, held, paralyzed, slow, chilled]},
     left_out: [ignoring a zone that lowers speed, the limit to magic, the 5 ft that an escape costs,
                the effects of slow other than on speed]}
  giant-insect:
    {level: 4, range: 0, concentration: 100 rounds, summons: {creature: giant-wasp, count: 5},
     left_out: [any insects but five wasps beside the caster, their acting on its turn, their poison's paralysis at 0]}
  greater-invisibility: {level: 4, range: 5, condition: invisible, concentration: 10 rounds}
  guardian-of-faith:
    level: 4
    range: 30
    area: 15                      # 10 ft round a Large guardian
    targets: 99                   # it spares friends
    damage_type: radiant
    harmful: true
    on_cast:
      - {to: me, removes: guardian-spent}
      - zone:
          mark: in-reach-of-a-guardian
          affects: enemies
          lasts: 4800 rounds
          then:
            if: target.taking_turn and not target.in_reach_of_a_guardian_this_turn
            gives: {mark: in-reach-of-a-guardian-this-turn, lasts: one_turn}
            then:
              - {roll: save-for-half, save: dex, with: {dose: 20}}
              - {to: me, gives: {mark: guardian-spent, amount: dealt}}
              - {if: guardian_spent + dealt >= 60, then: end_spell}
    left_out: [striking one who moves within its reach without leaving it, filling its space]
  ice-storm:
    level: 4
    range: 300
    area: 20
    on_cast:
      - zone: {mark: on-rough-ground, lasts: until_turn_ends}
      - let: {hail: (spell_level - 2)d8, cold: 4d6 + bonus_damage}
        then:
          to: caught
          if: spell.affects_target
          then:
            roll: save
            save: dex
            then:
              if: not target.evasion
              then: &half-hail
                - {harm: hail // 2, type: bludgeoning, counts_as: *magic}
                - {harm: (hail + cold) // 2 - hail // 2, type: cold, counts_as: *magic}
            else:
              if: target.evasion
              then: *half-hail
              else: [{harm: hail, type: bludgeoning, counts_as: *magic}, {harm: cold, type: cold, counts_as: *magic}]
  phantasmal-killer:
    level: 4
    range: 120
    save: wis negates
    concentration: 10 rounds
    harmful: true
    condition: frightened
    then:
      let: {rank: 100 * spell_level + target.phantom_rank % 100 + 1}
      gives: {mark: phantom-rank, amount: rank}
      then:
        after: target.next_turn_in
        if: not (target.dead or target.fled)
        then:
          if: target.phantom_rank <= rank
          then:
            roll: save
            save: wis
            then: end_spell
            else: [{harm: (spell_level)d10, type: psychic, counts_as: *magic}, again]
          else: again
    left_out: fear of the phantom (its victim fears the caster)
  polymorph:
    {level: 4, range: 60, save: wis negates, spares: shapechanger, condition: polymorphed, concentration: 600 rounds,
     left_out: "all but this: a frog, with AC 11 (14 with mage armor, 16 with barkskin), a speed of 20 ft and no
       flight. It cannot attack, cast, use an item, react or be healed. It ends with the first damage past its
       temporary hit points, of which the frog takes 1. The creature keeps all else, such as its size, type, saves,
       resistances, auras and spells in effect, and its own hit points for sleep and power words"}
  resilient-sphere:
    {level: 4, range: 30, save: dex negates, up_to_size: large, condition: enclosed, harmful: true,
     concentration: 10 rounds,
     left_out: "all but this: it is out of reach. It keeps its square, and is neither harmed nor touched by others'
       spells and auras. It cannot move or attack, and casts or uses nothing but a potion or healing on itself.
       Spells that it keeps up go on, and disintegrate does not break the sphere"}
  stoneskin:
    {level: 4, range: 5, condition: stone-skinned, concentration: 600 rounds,
     left_out: resisting plain damage that is not a weapon's}
  wall-of-fire:
    level: 4
    range: 120
    area: 10
    save: dex half
    damage: (spell_level + 1)d8 + bonus_damage
    damage_type: fire
    concentration: 10 rounds
    on_cast:
      - {to: caught, gives: {mark: in-flames-this-turn, lasts: one_turn}}
      - zone:
          mark: in-flames
          each_turn: &ends-in-flames
            after: turn_length
            only_one: flames
            if: target.up and target.in_flames
            then: &flames {harm: (spell_level + 1)d8}
          then:
            - if: not target.in_flames_this_turn
              gives: {mark: in-flames-this-turn, lasts: one_turn}
              then: *flames
            - {if: turn_length and target.taking_turn, then: *ends-in-flames}
    left_out: "all but this: a circle of fire with a 10 ft radius, which burns whoever is in it as it appears, enters
      it or ends a turn in it. It blocks no sight"

  # Level 5.
  animate-objects:
    {level: 5, range: 0, concentration: 10 rounds,
     summons: {creature: animated-object, count: 2 * spell_level, most: 18},
     left_out: [any objects but Tiny ones beside the caster, the bonus action to command them]}
  arcane-hand:
    {level: 5, range: 120, attack: armor, melee_spell: true, damage: (2 * spell_level - 6)d8, damage_type: force,
     concentration: 10 rounds, on_cast: *used-for-this-turn, reuse: *as-a-bonus-action,
     left_out: "all but this: as it casts this, and then as a bonus action, its caster makes the clenched fist's
       attack on anyone within 120 ft of itself. The hand has no place on the field"}
  cloudkill:
    level: 5
    range: 120
    area: 20
    damage_type: poison
    concentration: 100 rounds
    harmful: true
    on_cast:
      - {to: caught, gives: {mark: in-poison-fog-this-turn, lasts: one_turn}}
      - zone:
          mark: in-poison-fog
          each_turn: &fumes {roll: save-for-half, save: con, with: {dose: (spell_level)d8}}
          then:
            if: not target.in_poison_fog_this_turn
            gives: {mark: in-poison-fog-this-turn, lasts: one_turn}
            then: *fumes
    left_out: [the drift of the cloud, blocking sight across it]
  cone-of-cold: {level: 5, cone: 60, save: con half, damage: (spell_level + 3)d8 + bonus_damage, damage_type: cold}
  conjure-elemental:
    {level: 5, casting_time: 10 rounds, range: 0, concentration: 600 rounds, summons: earth-elemental,
     left_out: [any but an earth elemental beside the caster, a stronger one from a higher slot,
                its turning hostile when concentration breaks (it vanishes)]}
  contagion:
    level: 5
    range: 5
    attack: armor
    damage_type: disease
    condition: blinded
    harmful: true
    then:
      after: target.until_turn_ends
      keeps: {passed: 0, failed: 0}
      if: failed < 3 and target.blinded and not (target.dead or target.fled)
      then:
        roll: save
        save: con
        then: {if: passed == 2, then: end_spell, else: {again: {passed: passed + 1}}}
        else: {again: {failed: failed + 1}}
    left_out: [every disease but the blinding one, its disadvantage on Wis saves]
  dispel-evil-and-good:
    {level: 5, range: 0, condition: hallowed, concentration: 10 rounds,
     left_out: "all but this: celestials, elementals, fey, fiends and undead have disadvantage on attacks against its
       caster"}
  dominate-person: {base: dominate-monster, level: 5, affects: humanoid, concentration: 10 rounds}
  flame-strike:
    level: 5
    range: 60
    area: 10
    on_cast:
      let: {flame: (spell_level - 1)d6, glory: 4d6}
      then:
        to: caught
        if: spell.affects_target
        then:
          roll: save
          save: dex
          then:
            if: not target.evasion
            then: &half-flame
              - {harm: flame // 2, type: fire, counts_as: *magic}
              - {harm: (flame + glory) // 2 - flame // 2, type: radiant, counts_as: *magic}
          else:
            if: target.evasion
            then: *half-flame
            else: [{harm: flame, type: fire, counts_as: *magic}, {harm: glory, type: radiant, counts_as: *magic}]
    left_out: adding a higher slot's dice to the radiant damage
  geas:
    {level: 5, casting_time: 10 rounds, range: 60, save: wis negates, condition: charmed,
     left_out: "all but this: it aims no attack or harmful spell at the caster, and fights all others as before.
       Greater restoration ends that, and damage and remove curse do not"}
  greater-restoration:
    {level: 5, range: 5, then: {if: target.charmed or target.entranced or target.enthralled,
                                then: {removes: [charmed, entranced, enthralled]}, else: {removes: hexed}},
     left_out: "undoing exhaustion, petrification, drained scores or a lowered maximum"}
  hold-monster:
    {level: 5, range: 90, targets: spell_level - 4, save: wis negates, spares: undead, condition: paralyzed,
     repeats: true, concentration: 10 rounds}
  insect-plague:
    level: 5
    range: 300
    area: 20
    save: con half
    damage: (spell_level - 1)d10
    damage_type: piercing
    concentration: 100 rounds
    on_cast:
      - {to: caught, gives: {mark: in-locusts-this-turn, lasts: one_turn}}
      - zone:
          mark: in-locusts
          each_turn: &ends-in-locusts
            after: turn_length
            only_one: locusts
            if: target.up and target.in_locusts
            then: &locusts {roll: save-for-half, save: con, with: {dose: spell.damage}}
          then:
            - if: not target.in_locusts_this_turn
              gives: {mark: in-locusts-this-turn, lasts: one_turn}
              then: *locusts
            - {if: turn_length and target.taking_turn, then: *ends-in-locusts}
  mass-cure-wounds:
    {level: 5, range: 60, area: 30, targets: 6, healing: (spell_level - 2)d8 + casting_bonus + bonus_healing,
     spares: *lifeless, on_cast: *also-heals-its-caster}
  mislead:
    {level: 5, range: 0, concentration: 600 rounds, then: *fades,
     left_out: "all but this: its caster is invisible until it attacks, or uses a harmful spell or power. There is no
       double"}
  modify-memory:
    {level: 5, range: 30, save: wis negates, advantage_to_resist: true, condition: entranced, concentration: 10 rounds,
     left_out: "all but this: it does not act or move, and loses its concentration and grapples, until anyone damages
       it. It is no easier to hit, and makes saves as usual"}
  telekinesis:
    level: 5
    range: 60
    up_to_size: huge
    concentration: 100 rounds
    harmful: true
    then:
      if: check_roll + casting_bonus > target.check_roll + target.str_bonus
      gives: {mark: restrained, lasts: until_turn_ends}
      else: {tell: holds its ground}
    reuse: {sustained: true}
    left_out: "all but this: each use is a contest that leaves one creature restrained where it stands, until the
      caster's next turn ends, even if the caster turns to another"

  # Above level 5: those that the book's monsters cast most, and the plain ones.
  blade-barrier:
    level: 6
    range: 90
    area: 10
    damage_type: slashing
    concentration: 100 rounds
    harmful: true
    on_cast:
      - {to: caught, gives: {mark: in-blades-this-turn, lasts: one_turn}}
      - zone:
          mark: in-blades
          each_turn: &blades {roll: save-for-half, save: dex, with: {dose: 6d10}}
          then:
            if: not target.in_blades_this_turn
            gives: {mark: in-blades-this-turn, lasts: one_turn}
            then: *blades
    left_out: "all but this: a circle of difficult terrain with a 10 ft radius, which cuts whoever enters it or
      starts a turn in it. It gives no cover"
  chain-lightning:
    {level: 6, range: 150, area: 30, targets: spell_level - 2, save: dex half, damage: 10d8 + bonus_damage,
     damage_type: lightning, picks_targets: true}
  circle-of-death:
    {level: 6, range: 150, area: 60, save: con half, damage: (2 * spell_level - 4)d6, damage_type: necrotic}
  disintegrate:
    {level: 6, range: 60, save: dex negates, damage: (3 * spell_level - 8)d6 + 40, damage_type: force,
     then: {if: dealt >= target.hp + target.temporary_hp and not target.death_warded, then: kill},
     left_out: a trait that leaves its victim 1 hit point}
  freezing-sphere:
    {level: 6, range: 300, area: 60, save: con half, damage: (spell_level + 4)d6 + bonus_damage, damage_type: cold,
     left_out: [keeping the globe for later, freezing water]}
  harm:
    level: 6
    range: 60
    then:
      let: {dose: 14d6, limit: target.hp + target.temporary_hp - 1}
      roll: save
      save: con
      then: {harm: "min(dose // 2, limit)", type: necrotic, counts_as: *magic}
      else: [{harm: "min(dose, limit)", type: necrotic, counts_as: *magic}, {wither: dealt}]
    left_out: counting resistance or vulnerability before the limit of 1 hit point
  heal:
    {level: 6, range: 60, healing: 10 * spell_level + 10 + bonus_healing, spares: *lifeless,
     then: {removes: [blinded, deafened]}, left_out: curing a disease that does not blind, on_cast: *heals-its-caster}
  sunbeam:
    {level: 6, line: 60, save: con half, damage: 6d8 + bonus_damage, damage_type: radiant, condition: blinded,
     duration: until_turn_starts, disadvantage_to_resist: &hates-light target.type_undead or target.type_ooze,
     concentration: 10 rounds, reuse: {sustained: true}, left_out: its sunlight}
  finger-of-death:
    {level: 7, range: 60, save: con half, damage: 7d8+30, damage_type: necrotic, left_out: raising a zombie}
  fire-storm:
    {level: 7, range: 150, area: 15, save: dex half, damage: 7d10 + bonus_damage, damage_type: fire,
     left_out: arranging its cubes}
  plane-shift:
    {level: 7, range: 5, attack: armor, save: cha negates, then: leave,
     left_out: "all but this: one who is hit and fails the save leaves the fight for good, and counts as having fled"}
  dominate-monster:
    {level: 8, range: 60, save: wis negates, advantage_to_resist: true, condition: enthralled,
     concentration: 600 rounds, then: {gives: {mark: enthralled-dc, amount: difficulty}},
     left_out: "all but this: it does not move, attack, cast or use an item, for either side, and saves again when
       damaged. It keeps its concentration, grapples and auras, and counts as the caster's enemy"}
  power-word-stun:
    level: 8
    range: 60
    harmful: true
    then:
      if: target.hp <= 150
      gives: stunned
      then:
        after: target.until_turn_ends
        if: target.stunned and not (target.dead or target.fled)
        then: {roll: save, save: con, then: end_spell, else: again}
      else: {tell: is unaffected}
  sunburst:
    {level: 8, range: 150, area: 60, save: con half, damage: 12d6 + bonus_damage, damage_type: radiant,
     condition: blinded, duration: 10 rounds, repeats: true, disadvantage_to_resist: *hates-light,
     left_out: [ending magical darkness, limiting the disadvantage of undead and oozes to the first save]}
  power-word-kill:
    level: 9
    range: 60
    then:
      if: target.hp <= 100
      then: {if: target.death_warded, then: {removes: death-warded}, else: kill}
      else: {tell: is unaffected}

unplayed_spells:
  [alarm, alter-self, animal-messenger, animal-shapes, antilife-shell, antimagic-field, antipathy-sympathy,
   arcane-eye, arcane-lock, arcane-sword, arcanists-magic-aura, astral-projection, augury, awaken, clairvoyance,
   clone, commune, commune-with-nature, comprehend-languages, compulsion, conjure-celestial, conjure-fey,
   contact-other-plane, contingency, continual-flame, control-water, control-weather,
   create-food-and-water, create-undead, create-or-destroy-water, creation, dancing-lights, darkvision, daylight,
   delayed-blast-fireball, demiplane, detect-evil-and-good, detect-magic, detect-poison-and-disease, detect-thoughts,
   dimension-door, disguise-self, dispel-magic, divination, divine-word, dream, druidcraft, earthquake, enthrall,
   etherealness, eyebite, fabricate, feather-fall, feeblemind, find-familiar, find-steed, find-traps, find-the-path,
   flesh-to-stone, floating-disk, forbiddance, forcecage, foresight, gate, gentle-repose, glibness,
   globe-of-invulnerability, glyph-of-warding, goodberry, guards-and-wards, guidance, hallow, hallucinatory-terrain,
   heroes-feast, holy-aura, identify, illusory-script, imprisonment, incendiary-cloud,
   instant-summons, irresistible-dance, jump, knock, legend-lore, levitate, light, locate-animals-or-plants,
   locate-creature, locate-object, mage-hand, magic-jar, magic-mouth, magnificent-mansion, major-image, mass-heal,
   mass-suggestion, maze, meld-into-stone, mending, message, meteor-swarm, mind-blank, minor-illusion, mirage-arcane,
   misty-step, move-earth, nondetection, pass-without-trace, passwall, phantom-steed, planar-ally, planar-binding,
   prestidigitation, prismatic-spray, prismatic-wall, private-sanctum, programmed-illusion, project-image,
   purify-food-and-drink, raise-dead, regenerate, reincarnate, resurrection, reverse-gravity, revivify, rope-trick,
   scrying, secret-chest, seeming, sending, sequester, shapechange, silent-image, simulacrum,
   speak-with-animals, speak-with-dead, speak-with-plants, spider-climb, stone-shape, storm-of-vengeance, symbol,
   telepathic-bond, teleport, teleportation-circle, thaumaturgy, time-stop, tiny-hut, tongues, transport-via-plants,
   tree-stride, true-polymorph, true-resurrection, true-seeing, unseen-servant, wall-of-force, wall-of-ice,
   wall-of-stone, wall-of-thorns, water-breathing, water-walk, weird, wind-walk, wish, word-of-recall, zone-of-truth]
