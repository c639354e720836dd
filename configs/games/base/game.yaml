# What the engine and the timing rulesets ask of every game, with values that suit most. A game
# extends this, and adds its stats and its rolls: `attack` for weapons and `spell` for spells.
name: base
game: base
about: The least that a game needs. It has no rolls, so it is only there to be extended.

sheet:
  shield: {form: shield, about: "Its bonus; true is 2"}
  wing: {about: Ticks added before its first action under combat-time}
  priority: {default: 1000, about: "Among players, 1 goes before 2; unset goes last"}

# What `check --sheet` shows. A term with a label is one part of a number, and any other is broken down.
sheet_layout:
  initiative: initiative_roll
  defences: immune, resist, vulnerable, dr
  labels:
    {str_bonus: Str, dex_bonus: Dex, con_bonus: Con, armor_bonus: armor, max_dex: Dex (capped by armor),
     magic_bonus: magic, block.hit_dice: level}

options:
  far_blows: [false, true]        # a blow that is begun in reach lands, however far its target has run

terms:
  usual_ac: 10                    # what agents and reports take for a combatant's armor class
  backfires: 1d100 <= amount      # which is the chance, in percent
  weapon_reach: {by: kind, pole-arm: 10, otherwise: 5}
  range_increments: {by: kind, thrown: 5, otherwise: 10}
  can_use: true                   # a weapon, spell or item cannot be used unless this holds
  turn_length: ruleset.has_turns  # a turn is one tick long, and a timeline has none

  # What timing goes by. A game sets these from stats of its own.
  str_bonus: 0
  dex_bonus: 0
  con_bonus: 0
  casting_bonus: 0
  initiative_roll: 1d20 + dex_bonus
  save_roll: 1d20                 # also for a ruleset's checks, such as to keep casting

  # What marks change. They count only if the game's rolls read them.
  overall_attack_modifier: 0
  overall_ac_modifier: 0
  melee_attack_modifier: overall_attack_modifier
  missile_attack_modifier: overall_attack_modifier
  melee_ac_modifier: overall_ac_modifier
  missile_ac_modifier: overall_ac_modifier
  weapon_damage_modifier: 0
  cover_modifier: 0
  ducking: 0
  save_modifier: 0
  helplessness: 0
  off_guard: 0                    # above 0, it loses its Dex bonus to AC
  concealment: 0                  # above 0, its enemies cannot see it

  # Of defences of one sort the best counts. Points come off first, and each step rounds down.
  damage_taken: floor(floor((damage - best_points) * least_share) * greatest_share)

  # Dying, and the end.
  falls_at: 0                     # or lower, for one who fights on
  dead_at: 0
  stalemate_rounds: 100
  time_limit_rounds: 10000

  # Moving.
  field_margin: 300               # feet beyond the starting positions, when there is no map
  bow_rating: str_rating          # the Strength that a bow is made for
  squares_across: {by: size, large: 2, huge: 3, giant: 4, colossal: 6, otherwise: 1}
  lunge: -1 if far_blows else 5   # feet past its reach at which a blow still lands; -1 is any distance
  free_step_every: 0              # ticks between free steps; 0 allows none
  can_take_free_step: true        # unlike the interval, this can read conditions
  haste_scale: {by: pace, 1: 2/3, 0: 1, -1: 3/2}

marks:
  haste: {pace: 1}
  slow: {pace: -1}
  defending: {melee_ac: 4}
  covered:
    about: It has cover against missiles, from the side where its shelter is.
    told_as: is behind cover
    changes: {ducking: 1}
    ends_on: move

breaks:
  free: {}

actions:
  wait:
    about: Let time pass.
    does: wait
    phases: {wait: asked}
    on_abort: free
  aim:
    about: Take aim. It gives nothing unless the ruleset says so.
    phases: {aim: asked}
    on_abort: free
