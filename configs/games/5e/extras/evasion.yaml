about: When a Dex save would halve damage, it takes none on a success and, from a spell or a breath, half on a failure.
keys:
  member: {evasion: false}
terms:
  evades_dex: evasion
  evades_ref: evasion
  evades_breath: evasion
wraps:
  is_evaded: is_evaded or (target.evasion and spell.save_name in ('ref', 'dex', 'breath'))
