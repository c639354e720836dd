name: The fen
ruleset: ruleset.yaml
catalog: catalog.yaml
rules: {flight: true, flanking: true, opportunity_attacks: true}
distance: 40
sides:
  party:
    players: true
    agent: tactic.yaml
    members:
      Hale:
        base: fighter
        level: 5
        rage: 1
        weapons: [{base: longsword, bonus: 1, plus: 1d6 fire, then: {roll: shiver}}]
      Ilsa: {base: archer, level: 5, evasion: true, sneak_attack: 1d6}
      Morwen: {base: wizard, level: 3}
  fen:
    members:
      hound: marsh-hound
      snake: reed-snake
      creeper: {base: bog-creeper, count: 2}
      lurker:
        type: aberration
        hp: 14
        ac: 12
        saves: {fort: 4, ref: 1, will: 2}
        immune: [poison]
        resist: {cold: 5}
        vulnerable: {fire: 3/2}
        regeneration: {hp: 2, stopped_by: fire}
        morale: 9
        routine: [2 tentacle]
        weapons: [{name: tentacle, attack_bonus: 3, damage: 1d4, plus: trip}]
        auras: {name: stench, within: 10, save: fort, dc: 11, condition: sickened, lasts: 2 rounds, once: true}
        on_death: {name: burst, within: 5, damage: 1d6, type: acid, save: ref, dc: 11, half: true}
        triggers:
          cornered: {when: damaged, if: up and hp < 5, then: {to: target, push: 5}}
