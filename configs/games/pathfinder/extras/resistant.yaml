about: A resistance bonus to saves.
marks:
  resistant: {}
wraps:
  resistance_to_saves: max(resistance_to_saves, resistant)
