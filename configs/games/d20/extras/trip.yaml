about: A rider. Its CMB against the target's CMD knocks the target prone.
requires: [cmb]
terms:
  cmd_against_trip: cmd + block.cmd_more_against_trip
rolls:
  trip:
    needs: not (target.prone or target.helpless or target.immune_to_trip or target.immune_to_prone)
    let: {total: save_roll + cmb + block.cmb_more_to_trip, dc: target.cmd_against_trip}
    succeeds: total >= dc
    then: {gives: prone}
