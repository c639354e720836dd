about: A pool for the `slots` of each level, so that an offer or an action can cost one.
pools:
  spell_slots_1: {slots: 1}
  spell_slots_2: {slots: 2}
  spell_slots_3: {slots: 3}
  spell_slots_4: {slots: 4}
  spell_slots_5: {slots: 5}
  spell_slots_6: {slots: 6}
  spell_slots_7: {slots: 7}
  spell_slots_8: {slots: 8}
  spell_slots_9: {slots: 9}
