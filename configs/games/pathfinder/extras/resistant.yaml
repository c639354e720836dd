about: A resistance bonus to saves.
marks:
  resistant: {told_as: "has +{amount} to saves"}
wraps:
  resistance_to_saves: max(resistance_to_saves, resistant)
