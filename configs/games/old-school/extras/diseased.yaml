about: At -2 to hit, and cannot be healed.
marks:
  diseased: {attack: -2, immune: healing, type: disease, lingers: true}
wraps:
  lesser_penalties: lesser_penalties + min(2 * diseased, cursed)
