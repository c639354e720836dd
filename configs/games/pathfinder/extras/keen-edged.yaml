about: Its weapons threaten twice as often, unless they are natural.
marks:
  keen-edged: {told_as: has a keen weapon}
wraps:
  lowest_threat: min(lowest_threat, 2 * weapon.threat - 21) if kind != 'natural' and keen_edged else lowest_threat
