about: So many times in a fight, it turns a failed save into a success. It does not usually do so against a cantrip.
keys:
  member: {legendary_resistance: 0}
pools:
  resolve: legendary_resistance
offers:
  legendary save:
    for: legendary_resistance
    during: save
    if: not saved
    usually: not is_trivial
    costs: {resolve: 1}
    adds: {saved: 1}
