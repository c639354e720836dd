about: >
  Its amount is its level, and levels add up. 1: disadvantage on checks. 2: half speed. 3: disadvantage on attack rolls
  and saves. 4: half its maximum hit points, until a long rest. 5: no speed. 6: death.
requires: [common-terms]
marks:
  exhaustion:
    harmful: true
    lingers: true
    recovers: 1
    stacks: separate              # so that each new level sets off `start`
    changes: {check_disadvantage: 1}
    type: [exhausted, fatigued]
    triggers:
      exhaustion changes:
        when: [start, ends]
        once: true
        quiet: true
        then:
          - {if: exhaustion >= 2, gives: exhaustion-2, else: {removes: exhaustion-2}}
          - {if: exhaustion >= 3, gives: exhaustion-3, else: {removes: exhaustion-3}}
          - if: exhaustion >= 4 and not exhaustion_4
            gives: {mark: exhaustion-4, amount: 1 + max_hp % 2}     # what is rounded off counts toward a later rise
            wither: max_hp - max_hp // 2
          - {if: exhaustion >= 5, gives: exhaustion-5, else: {removes: exhaustion-5}}
          - {if: exhaustion >= 6, then: kill}
  exhaustion-2: {stacks: replace, changes: {speed: -speed / 2}, lingers: true, quiet: true}
  exhaustion-3: {stacks: replace, changes: {disadvantage: 1, save_disadvantage: 1}, lingers: true, quiet: true}
  exhaustion-4: {lingers: true, quiet: true}
  exhaustion-5: {stacks: replace, forbids: move, changes: {immobile: 1}, lingers: true, quiet: true}
