about: A pool for the `slots` of each level, so that an offer or an action can cost one.
pools:
  spell_slots_1: {slots: 1, most: 0}
  spell_slots_2: {slots: 2, most: 0}
  spell_slots_3: {slots: 3, most: 0}
  spell_slots_4: {slots: 4, most: 0}
  spell_slots_5: {slots: 5, most: 0}
  spell_slots_6: {slots: 6, most: 0}
  spell_slots_7: {slots: 7, most: 0}
  spell_slots_8: {slots: 8, most: 0}
  spell_slots_9: {slots: 9, most: 0}
