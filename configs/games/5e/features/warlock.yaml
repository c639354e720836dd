unplayed_features:
  [ascendant-step, bewitching-whispers, devils-sight, dreadful-word, eldritch-spear, minions-of-chaos, mire-the-mind,
   one-with-shadows, pact-of-the-blade, pact-of-the-chain, sculptor-of-flesh, sign-of-ill-omen, thief-of-five-fates]

features:
  dark-ones-blessing:
    about: When it fells an enemy, it has temporary hit points of its level + its Cha bonus.
    requires: [temporary-hp]
    triggers:
      dark one's blessing:
        when: fells
        once: true
        if: up and temporary_hp < max(1, level + cha_bonus)
        then: {gain: {temporary_hp: "max(1, level + cha_bonus) - temporary_hp"}}
  dark-ones-own-luck:
    about: Once between rests, it adds 1d10 to a save that has fallen short.
    pools:
      dark_luck: {most: 1 if dark_ones_own_luck else 0, restored_by: short rest}
    offers:
      dark one's own luck:
        during: save
        if: total < dc
        usually: dc - total <= 6
        costs: {dark_luck: 1}
        adds: {total: 1d10}
  fiendish-resilience:
    about: It resists fire. For another type, turn this off and write `resist`.
    resist: [fire]
  mystic-arcanum:
    about: It casts circle of death once a day, with no slot. For another spell, turn this off and give that `uses`.
    spells: {base: circle-of-death, uses: 1}
  pact-of-the-tome: {about: It knows three cantrips of any class. Write them under `spells`.}

  # Invocations.
  agonizing-blast:
    about: Each beam of its eldritch blast adds its Cha bonus to the damage.
    requires: [bonus-damage]
    changes: {bonus_damage: cha_bonus if type == 'eldritch-blast' else 0}
  repelling-blast:
    about: Each beam of its eldritch blast pushes 10 ft.
    requires: [beam-push]
    changes: {beam_push: 10}
  armor-of-shadows:
    about: It always has mage armor, so its AC without armor is 13 + its Dex bonus.
    changes: {armor_class: 3 if armor_weight == 'none' and not draconic_resilience else 0}
  fiendish-vigor:
    about: It casts false life at will.
    spells: {base: false-life, uses: unlimited}
  thirsting-blade:
    about: It attacks twice with its pact weapon, which is taken to be any that it has.
    with_turns: {changes: {attacks: "max(0, 2 - attacks)"}}
    on_a_timeline: {left_out: "its second attack, as weapon speed decides"}
  lifedrinker:
    about: Its melee weapons add its Cha bonus as necrotic damage.
    riders:
      lifedrinker: {if: melee, name: lifedrinker, harm: "max(1, cha_bonus)", type: necrotic}
