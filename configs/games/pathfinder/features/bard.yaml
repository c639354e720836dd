about: The bard's performances.

features:
  bardic-performance:
    about: It keeps up one performance at a time, for so many rounds a day.
    parameters: {daily_performance: 2 + 2 * level + cha_bonus + 6 * extra_performance}
    pools:
      performance_rounds: {most: "max(0, daily_performance) if bardic_performance else 0", about: rounds of performance}
    marks:
      performing:
        ends_on: giver cannot act
        quiet: true
        triggers:
          keep-performing:
            when: begins a turn
            quiet: true
            then: {if: performance_rounds > 0, then: {spend: {performance_rounds: 1}}, else: {removes: performing}}
          stop-performing: {when: ends, quiet: true, then: [end_spell, {tell: stops performing}]}
  extra-performance: {about: Six more rounds of performance a day.}

  inspire-courage:
    about: A performance that gives its side a bonus to hit, to weapon damage, and against fear and charms.
    requires: [bardic-performance]
    marks:
      encouraged:
        {told_as: "is inspired to courage (+{amount})",
         attack: 1, damage: 1, saves_against: {fear: 1, charmed: 1}, type: mind, ends_on: giver cannot act}
    spells:
      - &courage
        name: inspire courage
        kind: innate
        uses: unlimited
        needs: not (performing or silenced or quick_performance)
        costs: {performance_rounds: 1}
        range: 0
        area: 120
        targets: 100
        works_by_hearing: true
        condition: encouraged
        amount: 1 + (level + 1) // 6
        on_cast: &perform {to: me, gives: performing}
      - <<: *courage
        name: inspire courage (move action)
        needs: quick_performance and not (performing or silenced)
        quickened: true
  quick-performance:
    about: It starts a performance as a move action.
    with_turns:
      actions:
        start-performance:
          does: cast
          for: type in ('inspire-courage-(move-action)', 'dirge-of-doom')
          phases: {cast: {costs: {movement: stride}}}
  dirge-of-doom:
    about: A performance that leaves enemies within 30 ft shaken.
    requires: [bardic-performance]
    spells:
      - name: dirge of doom
        kind: innate
        uses: unlimited
        needs: not (performing or silenced)
        costs: {performance_rounds: 1}
        quickened: true
        range: 0
        area: 30
        targets: 100
        harmful: true
        on_cast: [*perform, {to: me, zone: {mark: shaken, radius: 30, affects: enemies, follows: true}}]

  fascinate: {about: "It holds an audience, but not during a fight."}
  inspire-competence: {about: A performance that helps with a skill.}
  bardic-knowledge: {about: A bonus to Knowledge checks.}
  versatile-performance: {about: It uses Perform in place of other skills.}
  lore-master: {about: It takes 10 or 20 on Knowledge checks.}
  jack-of-all-trades: {about: It uses any skill untrained.}

unplayed_features: [countersong, distraction, well-versed, inspire-greatness, soothing-performance]
