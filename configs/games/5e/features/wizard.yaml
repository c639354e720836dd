features:
  sculpt-spells:
    about: It can cast an evocation's area, as in `sculpted fireball`, so that its friends are unharmed.
    left_out: the limit on how many are spared
    variants:
      sculpted:
        of: [burning-hands, thunderwave, shatter, fireball, lightning-bolt, ice-storm, cone-of-cold]
        targets: 99
        # A burst is centred on its target, and the caster cannot spare itself.
        needs: type not in ('shatter', 'fireball', 'ice-storm') or target.distance > spell.area
        usually: target.beset
  potent-cantrip:
    about: One who saves against its damaging cantrip still takes half.
    actions:
      potent-cantrip:
        like: spell
        for: type in ('acid-splash', 'poison-spray', 'sacred-flame') and not quickened
        roll: potent-spell
    rolls:
      potent-spell:
        let: {force: spell.damage}
        then:
          to: caught
          if: spell.affects_target and not (is_resisted or is_warded_off)
          else: {tell: is unaffected}
          then: {roll: save, with: {bonus: spell_save_bonus}, then: {harm: force // 2}, else: [{harm: force}, riders]}
  empowered-evocation:
    about: It adds its Int bonus to one damage roll of an evocation.
    requires: [bonus-damage]
    terms:
      is_evocation: >
        type in ('fire-bolt', 'ray-of-frost', 'shocking-grasp', 'burning-hands', 'magic-missile', 'thunderwave',
        'acid-arrow', 'scorching-ray', 'shatter', 'fireball', 'lightning-bolt', 'ice-storm', 'wall-of-fire',
        'cone-of-cold', 'chain-lightning', 'freezing-sphere', 'sunbeam', 'sunburst')
    changes: {bonus_damage: int_bonus if is_evocation else 0}
  evocation-savant: {about: It copies evocations into its spellbook cheaply.}
