about: Casting scores, spells per day, and the feats for casting.

features:
  int-casting:
    about: Its spells go by Intelligence, whichever score is best.
    group: casting score
    wraps:
      casting_bonus: int_bonus if int_casting else casting_bonus
      casting_shift: int_shift if int_casting else casting_shift
  wis-casting:
    about: Its spells go by Wisdom, whichever score is best.
    group: casting score
    wraps:
      casting_bonus: wis_bonus if wis_casting else casting_bonus
      casting_shift: wis_shift if wis_casting else casting_shift
  cha-casting:
    about: Its spells go by Charisma, whichever score is best.
    group: casting score
    wraps:
      casting_bonus: cha_bonus if cha_casting else casting_bonus
      casting_shift: cha_shift if cha_casting else casting_shift

  bonus-spells:
    about: A high casting score adds to its class's slots, and so do `specialty_slots`, for a domain or a school.
    parameters: {specialty_slots: 0}
    requires: [spell-slots]           # so that a class may have `spells: []`
    terms:
      specialty: 0 if universalist_school else specialty_slots
      more_1: specialty + max(0, (casting_bonus + 3) // 4) if bonus_spells else 0
      more_2: specialty + max(0, (casting_bonus + 2) // 4) if bonus_spells else 0
      more_3: specialty + max(0, (casting_bonus + 1) // 4) if bonus_spells else 0
      more_4: specialty + max(0, casting_bonus // 4) if bonus_spells else 0
      more_5: specialty + max(0, (casting_bonus - 1) // 4) if bonus_spells else 0
      more_6: specialty + max(0, (casting_bonus - 2) // 4) if bonus_spells else 0

  combat-casting:
    about: +4 to concentration when it casts defensively or while grappled.
    with_turns:
      # Damage and vines call for checks too, which it does not help.
      wraps:
        concentration_bonus: >
          concentration_bonus + (4 if combat_casting and not hurt_in_action and (grappled or not entangled) else 0)
    on_a_timeline:
      wraps: {concentration_bonus: concentration_bonus + (4 if combat_casting and grappled else 0)}
      left_out: casting defensively, which a timeline does not have
  spell-focus:
    about: "+1 to the DC of one school's spells, as in `spell-focus: enchantment`; by default, evocation."
    requires: [school]
    wraps:
      spell_dc: spell_dc + (spell_focus // max(1, school) % 2 if school and is_own_magic else 0)
  greater-spell-focus:
    about: Another +1 to the DC of one school's spells; by default, evocation.
    requires: [school]
    wraps:
      spell_dc: spell_dc + (greater_spell_focus // max(1, school) % 2 if school and is_own_magic else 0)
  spell-penetration:
    about: +2 to get past spell resistance.
    requires: [spell-resistance]
    wraps: {resistance_die: resistance_die + (2 if spell_penetration and is_own_magic else 0)}
  greater-spell-penetration:
    about: Another +2 to get past spell resistance.
    requires: [spell-resistance]
    wraps: {resistance_die: resistance_die + (2 if greater_spell_penetration and is_own_magic else 0)}
  augment-summoning:
    about: The creatures that its summon spells call have +4 Str and Con.
    requires: [summoning, enhanced]
    triggers:
      augment-summoning:
        when: start
        of: allies
        if: summoning
        then: {to: target, gives: [str-enhanced, con-enhanced]}
        quiet: true

  # These change nothing in a fight.
  eschew-materials: {about: It needs no cheap material components.}
  spell-mastery: {about: It prepares some spells without its book.}
  scribe-scroll: {about: It makes scrolls.}
  brew-potion: {about: It makes potions.}
  craft-wand: {about: It makes wands.}
  craft-rod: {about: It makes rods.}
  craft-staff: {about: It makes staffs.}
  craft-wondrous-item: {about: It makes wondrous items.}
  craft-magic-arms-and-armor: {about: It makes magic weapons and armor.}
  forge-ring: {about: It makes rings.}

unplayed_features:
  [empower-spell, enlarge-spell, extend-spell, heighten-spell, maximize-spell, quicken-spell, silent-spell, still-spell,
   widen-spell, improved-counterspell, improved-familiar]
