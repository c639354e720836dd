about: What a class adds to the slots of each level in its table. They are the bonus spells of a high casting score.
terms:
  more_slots_of_each: 0
  more_slots_1: more_slots_of_each + max(0, (casting_bonus - 1) // 4 + 1)
  more_slots_2: more_slots_of_each + max(0, (casting_bonus - 2) // 4 + 1)
  more_slots_3: more_slots_of_each + max(0, (casting_bonus - 3) // 4 + 1)
  more_slots_4: more_slots_of_each + max(0, (casting_bonus - 4) // 4 + 1)
  more_slots_5: more_slots_of_each + max(0, (casting_bonus - 5) // 4 + 1)
  more_slots_6: more_slots_of_each + max(0, (casting_bonus - 6) // 4 + 1)
