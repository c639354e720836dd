about: The lowest level of which it has a spell slot left, or 0.
requires: [spell-slots]
terms:
  lowest_slot: 1 if spell_slots_1 else 2 if spell_slots_2 else lowest_slot_from_3
  lowest_slot_from_3: >
    3 if spell_slots_3 else 4 if spell_slots_4 else 5 if spell_slots_5 else 6 if spell_slots_6
    else 7 if spell_slots_7 else 8 if spell_slots_8 else 9 if spell_slots_9 else 0
