about: The racial traits that can decide a fight, and the names of well-known feats.

features:
  brave:
    about: A halfling's advantage on saves against being frightened.
    marks:
      hard-to-frighten: {advantage_against: frightened, quiet: true}
    triggers:
      bravery: {when: start, then: {gives: hard-to-frighten}, quiet: true}
  fey-ancestry:
    about: An elf's advantage on saves against charms. Magic cannot put it to sleep.
    immune: asleep
    marks:
      hard-to-charm: {advantage_against: charmed, quiet: true}
    triggers:
      fey blood: {when: start, then: {gives: hard-to-charm}, quiet: true}
  dwarven-resilience:
    about: A dwarf's resistance to poison, and advantage on saves against it.
    resist: poison
    marks:
      hard-to-poison: {advantage_against: [poison, poisoned], quiet: true}
    triggers:
      dwarven blood: {when: start, then: {gives: hard-to-poison}, quiet: true}
  hellish-resistance: {about: A tiefling's resistance to fire., resist: fire}
  savage-attacks:
    about: A half-orc rolls one more weapon die on a critical hit in melee.
    changes: {critical_dice: melee}
  relentless-endurance:
    about: Once a day, a half-orc who would drop to 0 hit points drops to 1.
    pools:
      endurance_uses: {most: 1 if relentless_endurance else 0}
    wraps:
      falls_at: -max_hp if relentless_endurance and endurance_uses else falls_at
    triggers:
      relentless endurance:
        when: damaged
        if: up and hp <= 0 and endurance_uses
        then:
          if: immune_to_healing   # a condition that bars healing gives way in this wave
          then: {next_wave: true, then: &endures {to: me, spend: {endurance_uses: 1}, heal: 1 - hp}}
          else: *endures
  darkvision: {about: It sees in the dark. Light is not played.}

unplayed_features:
  [alert, breath-weapon, charger, crossbow-expert, defensive-duelist, dual-wielder, gnome-cunning, grappler,
   great-weapon-master, halfling-luck, heavy-armor-master, lucky, mage-slayer, mobile, polearm-master, resilient,
   savage-attacker, sentinel, sharpshooter, shield-master, spell-sniper, tavern-brawler, tough, war-caster]
