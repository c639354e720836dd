about: Once a day, it regains spent slots whose levels add up to half its own, rounded up. It takes the highest first.
requires: [spell-slots]
pools:
  recover_slots_left: 1
rolls:
  recover-slots:
    # Each is the fewer of what the levels left can buy, and what is missing from a full caster's slots.
    let:
      levels_5: ceil(level / 2)
      fifth: max(0, min(levels_5 // 5, (level >= 9) + (level >= 10) - spell_slots_5))
      levels_4: levels_5 - 5 * fifth
      fourth: max(0, min(levels_4 // 4, min(3, level - 6) - spell_slots_4))
      levels_3: levels_4 - 4 * fourth
      third: max(0, min(levels_3 // 3, 2 * (level >= 5) + (level >= 6) - spell_slots_3))
      levels_2: levels_3 - 3 * third
      second: max(0, min(levels_2 // 2, 2 * (level >= 3) + (level >= 4) - spell_slots_2))
      first: max(0, min(levels_2 - 2 * second, min(4, level + 1) - spell_slots_1))
    succeeds: first + second + third + fourth + fifth > 0
    then:
      to: me
      spend: {recover_slots_left: 1}
      gain:
        {spell_slots_1: first, spell_slots_2: second, spell_slots_3: third, spell_slots_4: fourth, spell_slots_5: fifth}
