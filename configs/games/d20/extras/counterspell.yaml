about: So many times, a reaction stops a spell within range, if it is done before the spell lands.
requires: [reactions]
keys:
  member: {counterspell: 0}
options:
  counter_time: ruleset.round / 12
  counter_range: 60
pools:
  counterspells: counterspell
offers:
  counterspell:
    for: counterspell
    when: [begins an action, has a spell identified]
    of: enemies
    if: target.casting_level >= 0 and target.distance <= counter_range and target.in_sight
    usually: >
      target.casting_level >= min(2, target.highest_spell_left)
      and (ruleset.has_turns or target.lands_in > counter_time)
    costs: {reactions: 1, counterspells: 1}
    then:
      if: ruleset.has_turns
      then: {to: target, counter: 1}
      else:
        after: counter_time
        if: not cannot_act and target.casting and target.ticks_in_action >= counter_time
        then: [{to: me, tell: completes the counterspell}, {to: target, counter: 1}]
        else: {to: me, tell: is too late with the counterspell}
