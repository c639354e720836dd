about: Casting scores, spells per day, and the feats for casting.

features:
  # With `spell-slots`, a class may have `spells: []` and keep its slots.
  int-casting:
    about: Its spells go by Intelligence, whichever score is best.
    group: casting score
    requires: [spell-slots]
    wraps:
      casting_bonus: int_bonus if int_casting else casting_bonus
      casting_shift: int_shift if int_casting else casting_shift
  wis-casting:
    about: Its spells go by Wisdom, whichever score is best.
    group: casting score
    requires: [spell-slots]
    wraps:
      casting_bonus: wis_bonus if wis_casting else casting_bonus
      casting_shift: wis_shift if wis_casting else casting_shift
  cha-casting:
    about: Its spells go by Charisma, whichever score is best.
    group: casting score
    requires: [spell-slots]
    wraps:
      casting_bonus: cha_bonus if cha_casting else casting_bonus
      casting_shift: cha_shift if cha_casting else casting_shift

  specialty-slots:
    about: One more slot of each level, for a domain or a school.
    requires: [more-slots]
    wraps: {more_slots_of_each: more_slots_of_each + (specialty_slots and not universalist_school)}

  combat-casting:
    about: +4 to concentration when it casts defensively or while grappled.
    with_turns:
      # Damage and vines call for checks too, which it does not help.
      wraps:
        concentration_bonus: >
          concentration_bonus + (4 if combat_casting and not hurt_in_action and (grappled or not entangled) else 0)
        mid_spell_bonus: mid_spell_bonus + (4 if combat_casting and grappled else 0)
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
