about: A save that halves `dose`, which is damage of the spell's type. Call it with `save`, which sets `bonus`.
requires: [evasion]
rolls:
  save-for-half:
    needs: spell.affects_target
    let: {bonus: 0, dose: 0, evades: save_name == 'dex' and target.evades_dex}
    then:
      roll: save
      with: {bonus: bonus}
      then: {if: not evades, harm: dose // 2}
      else: {harm: dose // 2 if evades else dose}
