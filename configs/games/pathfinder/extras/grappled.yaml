about: >
  Cannot move, use a two-handed weapon or a bow, or make attacks of opportunity. It is at -2 to hit and -4 Dex, and a
  spell needs a check against 10 + its holder's CMB + its level. Its holder is `grappling`, with the same penalties.
requires: [cmb, opportunity-attacks]
terms:
  in_grapple: 0
  needs_both_hands: kind in ('two-handed', 'pole-arm', 'shortbow', 'longbow', 'heavy-crossbow')
  grapple_penalty: 2 * (in_grapple > 0)
marks:
  grappled:
    forbids: move
    changes: {in_grapple: 1}
    ends_on: giver cannot act
    triggers:
      seized: {when: start, then: {gives: {mark: holders-cmb, amount: "max(1, target.cmb)"}}, quiet: true}
      jolted:
        {when: start, if: is_mid_spell, then: {roll: concentration, with: {severity: 10 + target.cmb}}, quiet: true}
      let-go: {when: ends, then: [{removes: holders-cmb}, {to: target, removes: grappling}], quiet: true}
      dropped: {when: falls, then: {removes: grappled}, quiet: true}
  grappling:
    changes: {in_grapple: 1}
    quiet: true
    triggers:
      victim-down: {when: [fells, moves], then: {removes: grappling}, quiet: true}
  holders-cmb: {quiet: true}
wraps:
  overall_attack_modifier: overall_attack_modifier - grapple_penalty
  dex_shift: dex_shift - grapple_penalty
  can_use: can_use and not (needs_both_hands and in_grapple > 0)
  is_too_busy: is_too_busy or in_grapple > 0
  hindered_casting_dc: max(hindered_casting_dc, 10 + holders_cmb if in_grapple > 0 else 0)
