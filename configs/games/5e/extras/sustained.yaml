about: >
  A later use of a spell that was cast before. It is no casting, so another spell may be cast in the same turn. A spell
  whose first use comes with its casting gives `sustained-already`, which keeps the next for a later turn.
keys:
  spell: {sustained: false}
marks:
  sustained-already: {quiet: true}
wraps:
  can_use: can_use and not (sustained and quickened and sustained_already)
