about: >
  It is a frog, with AC 11, 1 hit point, a speed of 20 ft and no attack. This ends when that hit point is lost, so
  healing finds nothing to restore.
requires: [common-terms, mage-armored, temporary-hp, frog-hit-points]
order: 4                          # after a wild shape, and before barkskin
terms:
  beast_ac: 0
marks:
  polymorphed:
    harmful: true
    forbids: [attack, cast, use]
    immune: healing
    changes: {speed: 20 - speed, beast_ac: 11, reactions_lost: 1, loses_grip: 1}
    triggers:
      frog: {when: start, then: {gain: {frog_hit_points: 1}}, quiet: true}
      frog falls:
        when: [damaged, falls]
        if: down or is_shaped or not frog_hit_points    # a wild shape's hit points are lost first
        then: {removes: polymorphed}
        quiet: true
      unharmed: {when: ends, if: frog_hit_points and not polymorphed, then: {spend: {frog_hit_points: 1}}, quiet: true}
wraps:
  usual_ac: beast_ac + conjured_armor if beast_ac else usual_ac
  airborne: airborne and not polymorphed
