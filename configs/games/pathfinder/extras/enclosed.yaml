about: Shut in, so that it can do no harm, and no weapon, spell or breath reaches it.
marks:
  enclosed: {told_as: is shut in a sphere, forbids: [attack, cast, use, move], immune: [weapons, spells]}
wraps:
  is_resisted: is_resisted or target.enclosed
