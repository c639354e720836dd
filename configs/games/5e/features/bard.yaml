unplayed_features: [countercharm]

features:
  bardic-inspiration:
    about: A bonus action gives a friend a die to add to one attack roll or save, as often as its Cha bonus.
    terms:
      inspiration_faces: 6 + 2 * (level >= 5) + 2 * (level >= 10)
    pools:
      inspirations: {most: "max(1, cha_bonus) if bardic_inspiration else 0"}
    spells:
      - name: bardic inspiration
        kind: innate
        uses: unlimited
        quickened: true
        range: 60
        costs: {inspirations: 1}
        needs: >
          target.distance > 0 and not (target.inspiration_die or target.deafened or target.unconscious or target.asleep)
        condition: inspiration-die
        amount: inspiration_faces
        duration: 100 rounds
  font-of-inspiration:
    about: A short rest brings back all its Bardic Inspiration.
    requires: [bardic-inspiration]
    triggers:
      font of inspiration: {when: short rest, then: {gain: {inspirations: "max(1, cha_bonus)"}}, quiet: true}
  cutting-words:
    about: A reaction and a Bardic Inspiration take the die off an enemy's attack roll.
    requires: [bardic-inspiration, common-terms, reactions]
    left_out: [damage rolls, opportunity attacks on others]
    triggers:
      ready with cutting words:
        when: begins an action
        of: enemies
        within: 60
        if: >
          (target.swinging or target.shooting) and reactions and inspirations and not cannot_act
          and sees_target and not (charmed_by_target or target.immune_to_charmed or target.deafened)
        then: {to: target, gives: {mark: open-to-mockery, amount: inspiration_faces, lasts: one_turn}}
        quiet: true
    offers:
      cutting words:
        during: any attack
        if: >
          sure_miss < roll < sure_hit and roll + bonus >= ac and target.distance <= 60
          and sees_target and not (charmed_by_target or target.immune_to_charmed or target.deafened)
        usually: roll + bonus - ac < inspiration_faces // 2
        costs: {reactions: 1, inspirations: 1}
        adds: {bonus: -(1d6 if level < 5 else 1d8 if level < 10 else 1d10), roll: 0}
        then: {to: target, removes: open-to-mockery}
  jack-of-all-trades:
    about: Half its proficiency to initiative, unless that is written, and to counterspell's check.
    requires: [unskilled-bonus]
    changes: {unskilled_bonus: proficiency // 2, initiative_roll: 0 if block.has_initiative_bonus else proficiency // 2}
  song-of-rest:
    about: Each of its side who is hurt regains one more die of hit points in a short rest.
    triggers:
      song of rest:
        when: short rest
        if: up
        then: {to: side, if: target.hp < target.max_hp, heal: 1d6 if level < 9 else 1d8}
  magical-secrets: {about: It knows spells of other classes. Write them under `spells`.}
  additional-magical-secrets: {about: It knows two more spells of other classes. Write them under `spells`.}
