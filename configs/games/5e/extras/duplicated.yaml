about: It has three duplicates, which may draw an attack. One that is hit is lost.
requires: [common-terms]
terms:
  duplicate_needs: 6 if target.duplicates_lost == 0 else 8 if target.duplicates_lost == 1 else 11
marks:
  duplicates-lost: {stacks: add, quiet: true}
  duplicated:
    told_as: has mirror images
    harmful: false
    triggers:
      # The bearer keeps the count, or a duplicate would come back when the spell that struck it ends.
      duplicate lost:
        when: missed
        if: duplicates_struck
        once: true
        quiet: true
        then:
          - {gives: {mark: duplicates-lost, amount: duplicates_struck}, removes: duplicates-struck}
          - {if: duplicates_lost + duplicates_struck >= 3, removes: duplicated}
wraps:
  is_diverted: is_diverted or (target.duplicated and not sightless and 1d20 >= duplicate_needs)
