about: It sees those who are invisible, and is not fooled by images or by those who are blurred or displaced.
requires: [fog]
order: 1
marks:
  true-sighted: {told_as: has true seeing, changes: {sees_invisible: 1}}
wraps:
  sight_miss_chance: 0 if true_sighted and not (fog_depth or target.fog_depth) else sight_miss_chance
  decoys_seen: 0 if true_sighted else decoys_seen
