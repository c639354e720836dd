about: Its AC is at least 16.
order: 5                          # after any change of shape
terms:
  least_ac: 0
marks:
  bark-skinned: {told_as: is under barkskin, harmful: false, changes: {least_ac: 16}}
wraps:
  usual_ac: max(usual_ac, least_ac) if least_ac else usual_ac
