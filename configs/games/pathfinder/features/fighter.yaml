about: The fighter's training.

features:
  bravery:
    about: +1 to saves against fear, and 1 more for every four levels past the second.
    marks: {brave: {saves_against: {fear: 1}, quiet: true}}
    triggers:
      bravery: {when: start, then: {gives: {mark: brave, amount: "max(1, (level + 2) // 4)"}}, quiet: true}
  armor-training:
    about: Its armor allows 1 more of its Dex bonus from level 3, and again at 7 and 11.
    changes: {max_dex: "max(1, (level + 1) // 4)"}
  weapon-training:
    about: >
      +1 to hit and damage from level 5, and +2 from 9, with the weapons that it names; by default, its first. From
      level 9, +1 with bows.
    chooses: weapon
    terms:
      training_bonus: >
        max(1, (level - 1) // 4) if weapon_training
        else max(0, level - 5) // 4 if kind in ('shortbow', 'longbow') else 0
    changes: {attack_total: training_bonus, damage_bonus: training_bonus}
