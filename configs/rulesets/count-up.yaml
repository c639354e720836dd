name: count-up
about: The seconds count up. A blow lands at once, and the next comes a weapon's speed later.
credit: In the manner of HackMaster (Kenzer & Company). The numbers for each weapon are ours.
extends: d20
tick: 1s
round: 6
opening: 1d12
on_abort: free

ties:
  order:
    - high: reach

keys:
  weapon:
    weapon_speed: usual_speed

terms:
  usual_speed:
    by: type
    dagger: 7
    shortsword: 8
    longsword: 10
    greatsword: 16
    greataxe: 14
    halberd: 14
    otherwise: speed_by_kind
  speed_by_kind: {by: kind, light: 8, one-handed: 11, two-handed: 14, pole-arm: 14, otherwise: 9}
  load_time: {by: kind, light-crossbow: 14, heavy-crossbow: 30, longbow: 4, otherwise: 3}
  draw_time: {by: kind, longbow: 3, shortbow: 2, otherwise: 1}
  spell_time: casting_time if has_casting_time else max(1, spell_level)

marks:
  spell-fatigued: {ac: -6}

breaks:
  lose-spell: {spends: true}

actions:
  melee:
    does: attack
    for: melee
    instant: 1
    scale: haste_scale
    phases:
      recover: {ticks: weapon_speed, on_abort: never}

  bow:
    does: attack
    for: missile
    scale: haste_scale
    ready_at: aim
    phases:
      load: {ticks: load_time, keeps: true}
      draw: draw_time
      aim: 4
      hold: {until: trigger, lands: 1}
      recover: {ticks: 2, on_abort: never}

  snapshot:
    like: bow
    about: A shot without aiming.
    order: snapshot
    to_hit: -6
    phases: {aim: 0}

  spell:
    does: cast
    phases:
      cast: {ticks: spell_time, lands: 1, on_hit: lose-spell}
      fatigue: {ticks: spell_time + 5, mark: spell-fatigued, on_abort: never}

  move:
    does: move
    scale: haste_scale
    gaits: {run: speed / 3}
    phases: {step: {step: 5 / gait_speed}}

  item: {does: use, phases: {use: 3}}
  scroll: {like: spell, does: use, for: kind == 'scroll'}
  draw: {does: draw, phases: {unsheathe: 1}}
  stand: {does: stand, phases: {stand: 2}}
  stabilize: {does: stabilize, phases: {stabilize: 10}}
  take_cover: {needs: can_take_cover, gives: covered, phases: {take_cover: 2}}
  defend: {phases: {defend: {ticks: 3, mark: defending}}}
  other: {phases: {other: asked if asked else 3}}
