about: Its threats against the evil need no confirming, unless the weapon is natural, keen or a bow or the like.
marks:
  holy-edged: {told_as: has a blessed weapon}
wraps:
  confirms_at_once: >
    confirms_at_once
    or holy_edged and target.type_evil and lowest_threat == weapon.threat
    and (kind == 'thrown' or melee and kind != 'natural')
