about: Rogue talents. Sneak attack, evasion and uncanny dodge are traits that monsters have too.

features:
  bleeding-attack:
    about: Its sneak attack makes the living bleed 1 a round for every two levels, rounded up.
    requires: [sneak-attack]
    riders:
      bleeding attack:
        if: is_sneak_attack and dealt > 0 and not (target.type_undead or target.type_construct)
        gives: {mark: bleed, amount: (level + 1) // 2}
  trapfinding: {about: It finds traps.}
  trap-spotter: {about: It notices traps.}
  quick-disable: {about: It disarms traps quickly.}
  fast-stealth: {about: It sneaks at full speed.}
  ledge-walker: {about: It keeps its footing.}
  skill-mastery: {about: It is sure of some skills.}

unplayed_features:
  [crippling-strike, defensive-roll, dispelling-attack, finesse-rogue, major-magic, minor-magic, opportunist,
   resiliency, rogue-crawl, slippery-mind, slow-reactions, stand-up]
