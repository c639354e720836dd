about: "Worn items, each with its bonus as its value: `cloak-of-resistance: 2`. Printed AC and saves include them."

features:
  cloak-of-resistance:
    about: A resistance bonus to saves.
    order: 1
    changes: {usual_fort: cloak_of_resistance, usual_ref: cloak_of_resistance, usual_will: cloak_of_resistance}
    wraps: {resistance_of_target: "max(0, resistance_of_target - target.cloak_of_resistance)"}
  ring-of-protection:
    about: A deflection bonus to AC.
    order: 1
    changes: {touch_class: ring_of_protection, more_cmd: ring_of_protection}
    wraps: {deflection: "max(0, deflection - target.ring_of_protection)"}
  bracers-of-armor:
    about: An armor bonus to AC, in place of any less that it wears.
    changes: {armor_class: "max(0, bracers_of_armor - armor_bonus)"}
