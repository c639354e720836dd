about: >
  What both kinds of channeling share. A burst of healing helps enemies too, with a roll of their own. Selective
  Channeling passes over as many of those who are hurt as its user's Cha bonus.
requires: [selective-channeling]
terms:
  daily_channels: 0
  can_spare_all_friends: selective_channeling and allies - 1 <= cha_bonus
  is_healing_channel: type in ('channel-energy-(to-heal)', 'channel-negative-energy-(to-heal)')
  is_open_to_channel: target.hp < target.max_hp and spell.affects_target and target.in_sight
pools:
  channels: {most: "max(0, daily_channels)", about: channelings}
marks:
  passed-over: {quiet: true}
before_cast:
  pick-enemies:
    if: is_healing_channel and selective_channeling
    then:
      to: enemies
      within: 30
      budget: cha_bonus
      price: 1 if is_open_to_channel else 1000
      gives: {mark: passed-over, lasts: 1 round}
on_cast:
  heal-enemies:
    if: is_healing_channel
    then:
      let: {energy: spell.healing}
      then:
        to: enemies
        within: 30
        if: is_open_to_channel and not target.passed_over
        then: {heal: energy}
        else: {removes: passed-over}
