about: Shut in, so that it can do no harm and come to none.
marks:
  enclosed: {forbids: [attack, cast, use, move], immune: [weapons, spells]}
