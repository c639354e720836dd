about: It takes no damage when a Reflex save would halve it, unless it is helpless.
keys:
  member: {evasion: false}
terms:
  evades_ref: evasion and up and not helpless
  evades_dex: evades_ref
  evades_breath: evades_ref
wraps:
  is_evaded: is_evaded or (target.evades_ref and spell.save_name in ('ref', 'dex', 'breath'))
