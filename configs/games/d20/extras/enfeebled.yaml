about: Less Strength, as a penalty to melee attacks and to damage.
marks:
  enfeebled: {melee_attack: -1, damage: -1}
