about: >
  The school of each spell that allows a save or is an evocation that does damage. A spell of your own may write its
  `school`. Each school is a power of two, so that a sum such as `evocation + illusion` stands for several.
keys:
  spell: {school: usual_school}
terms:
  evocation: 1
  conjuration: 2
  enchantment: 4
  illusion: 8
  necromancy: 16
  transmutation: 32
  abjuration: 64
  divination: 128
  usual_school:
    {by: type,
     blade-barrier: evocation, blasphemy: evocation, burning-hands: evocation, call-lightning: evocation,
     call-lightning-storm: evocation, chain-lightning: evocation, chaos-hammer: evocation, cone-of-cold: evocation,
     fire-storm: evocation, fireball: evocation, flame-blade: evocation, flame-strike: evocation,
     flaming-sphere: evocation, flare: evocation, gust-of-wind: evocation, holy-smite: evocation, holy-word: evocation,
     ice-storm: evocation, lightning-bolt: evocation, magic-missile: evocation, orders-wrath: evocation,
     produce-flame: evocation, ray-of-frost: evocation, resilient-sphere: evocation, scorching-ray: evocation,
     searing-light: evocation, shatter: evocation, shocking-grasp: evocation, shout: evocation, sound-burst: evocation,
     spiritual-weapon: evocation, unholy-blight: evocation, wall-of-fire: evocation,
     cloudkill: conjuration, cure-critical-wounds-(to-harm): conjuration, cure-light-wounds-(to-harm): conjuration,
     cure-moderate-wounds-(to-harm): conjuration, cure-serious-wounds-(to-harm): conjuration, glitterdust: conjuration,
     grease: conjuration, plane-shift: conjuration, stinking-cloud: conjuration, web: conjuration,
     animal-trance: enchantment, bane: enchantment, calm-animals: enchantment, calm-emotions: enchantment,
     charm-animal: enchantment, charm-monster: enchantment, charm-person: enchantment, command: enchantment,
     confusion: enchantment, crushing-despair: enchantment, daze: enchantment, daze-monster: enchantment,
     deep-slumber: enchantment, dominate-animal: enchantment, dominate-person: enchantment, feeblemind: enchantment,
     greater-command: enchantment, hideous-laughter: enchantment, hold-animal: enchantment, hold-monster: enchantment,
     hold-person: enchantment, hypnotism: enchantment, lesser-confusion: enchantment, lesser-geas: enchantment,
     mass-suggestion: enchantment, mind-fog: enchantment, sleep: enchantment, song-of-discord: enchantment,
     suggestion: enchantment,
     color-spray: illusion, hypnotic-pattern: illusion, phantasmal-killer: illusion, rainbow-pattern: illusion,
     shadow-evocation: illusion,
     bestow-curse: necromancy, blight: necromancy, blindness: necromancy, blindness-deafness: necromancy,
     cause-fear: necromancy, chill-touch: necromancy, command-undead: necromancy, contagion: necromancy,
     deafness: necromancy, doom: necromancy, fear: necromancy, ghoul-touch: necromancy, halt-undead: necromancy,
     inflict-critical-wounds: necromancy, inflict-light-wounds: necromancy, inflict-moderate-wounds: necromancy,
     inflict-serious-wounds: necromancy, mass-inflict-light-wounds: necromancy, poison: necromancy,
     ray-of-enfeeblement: necromancy, ray-of-exhaustion: necromancy, scare: necromancy, slay-living: necromancy,
     touch-of-fatigue: necromancy,
     baleful-polymorph: transmutation, chill-metal: transmutation, command-plants: transmutation,
     disintegrate: transmutation, disrupting-weapon: transmutation, entangle: transmutation, heat-metal: transmutation,
     pyrotechnics: transmutation, slow: transmutation,
     banishment: abjuration, dismissal: abjuration, sanctuary: abjuration,
     otherwise: 0}
