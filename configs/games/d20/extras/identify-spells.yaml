about: An option. An enemy's spell is unknown until someone who sees it has taken the time, and made a check.
options:
  identify_spells: [false, true]
  identify_time: ruleset.round / 12
  identify_dc: 15                 # plus the spell's level
terms:
  hides_spells: identify_spells
  identify_bonus: level + casting_bonus
  is_still_unknown: target.true_casting_level >= 0 and target.casting_level < 0
rolls:
  spellcraft:
    let: {total: save_roll + identify_bonus, dc: identify_dc + target.true_casting_level}
    succeeds: total >= dc
    tells: [total, dc]
    then: {to: target, identify: 1}
triggers:
  watches a spell:
    for: identify_spells
    when: begins an action
    of: enemies
    if: is_still_unknown and target.in_sight and not cannot_act
    then:
      - if: ruleset.has_turns
        then: {roll: spellcraft}
        else:
          after: identify_time
          if: is_still_unknown and target.ticks_in_action >= identify_time and not cannot_act
          then: {roll: spellcraft}
    quiet: true
