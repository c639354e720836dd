about: >
  Against the evil, its weapons count as magic and good, unless they are natural or a bow or the like. Their threats
  then need no confirming, unless they are keen.
terms:
  is_blessed_blow: holy_edged and target.type_evil and (kind == 'thrown' or melee and kind != 'natural')
marks:
  holy-edged: {told_as: has a blessed weapon}
wraps:
  confirms_at_once: confirms_at_once or is_blessed_blow and lowest_threat == weapon.threat
  strikes_as_good: strikes_as_good or is_blessed_blow
