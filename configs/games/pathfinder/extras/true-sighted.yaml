about: It sees those who are invisible, and is not fooled by images or by those who are blurred or displaced.
requires: [fog]
order: 1
marks:
  true-sighted: {told_as: has true seeing, changes: {sees_invisible: 1}}
wraps:
  sight_miss_chance: fog_miss_chance if true_sighted else sight_miss_chance
  decoys_seen: 0 if true_sighted else decoys_seen
