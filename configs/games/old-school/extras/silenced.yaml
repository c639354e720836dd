about: Cannot cast spells or read scrolls. It can still breathe fire, or use a wand.
marks:
  silenced:
    triggers:
      hushed: {when: start, if: casting and interruptible, then: interrupt, quiet: true}
wraps:
  can_use: can_use and not (kind in ('spell', 'scroll') and silenced)
