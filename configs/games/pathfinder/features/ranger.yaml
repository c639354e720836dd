about: The ranger's favored enemies. Its combat style is feats.

features:
  favored-enemy:
    about: "+2 to hit and damage against each type that it names, or as written: `favored_enemy: undead +4, orc`."
    chooses: creature
    terms: {favored_bonus: "max(2, favored_enemy) if (melee or missile) and favored_enemy else 0"}
    wraps:
      overall_attack_modifier: overall_attack_modifier + favored_bonus
      weapon_damage_modifier: weapon_damage_modifier + favored_bonus
  track: {about: It follows tracks.}
  swift-tracker: {about: It follows tracks at speed.}

unplayed_features: [favored-terrain, hunters-bond, quarry, camouflage, woodland-stride]
