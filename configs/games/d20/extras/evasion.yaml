about: It takes no damage when it dodges for half, unless it cannot act.
keys:
  member: {evasion: false}
terms:
  evades_ref: evasion and not cannot_act
  evades_dex: evades_ref
  evades_breath: evades_ref
wraps:
  is_evaded: is_evaded or (target.evades_ref and spell.save_name in ('ref', 'dex', 'breath'))
