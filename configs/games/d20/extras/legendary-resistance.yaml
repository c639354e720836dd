about: So many times in a fight, it turns a failed save into a success.
keys:
  member: {legendary_resistance: 0}
pools:
  resolve: legendary_resistance
offers:
  legendary save:
    for: legendary_resistance
    during: save
    if: not saved
    costs: {resolve: 1}
    adds: {saved: 1}
