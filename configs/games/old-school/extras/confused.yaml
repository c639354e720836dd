about: >
  In each turn, one of more than 2 Hit Dice saves to act freely. Otherwise it rolls 2d6: up to 5 it fights on with
  weapons alone, up to 8 it does nothing, and above that it attacks its nearest friend once, if the weapon in
  its hand reaches that far.
requires: [concentrating, dazed, hit-dice-bonus]
marks:
  confused:
    type: mind
    triggers:
      mind-wanders: {when: start, if: sustaining, then: {removes: concentrating}, quiet: true}
      confusion:
        when: begins a turn
        if: not cannot_act
        quiet: true
        then:
          roll: clear-head
          else:
            let: {fit: 2d6}
            if: fit >= 6
            then:
              - if: fit >= 9
                # The budget pays for one, and the nearest is the cheapest.
                then:
                  to: friends
                  within: 240
                  budget: 19999
                  price: 10000 + target.distance if target.up and target.in_sight else 20000
                  strike: 1
                  using: held
              - {next_wave: true, gives: {mark: dazed, lasts: &turn turn_length if turn_length else ruleset.round - 1}}
            else: {gives: {mark: confused-and-attacking, lasts: *turn}}
  confused-and-attacking: {forbids: [cast, use], changes: {preoccupied: 1}, harmful: true, quiet: true}
rolls:
  clear-head:
    counts_as: save
    needs: block.hit_dice + (hit_dice_bonus > 0) > 2
    let: {dc: 15, total: saving_die + spells_save + save_modifier + wis_bonus}
    succeeds: total >= dc
