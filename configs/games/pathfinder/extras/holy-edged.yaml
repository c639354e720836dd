about: Its threats against the evil need no confirming.
marks:
  holy-edged: {}
wraps:
  confirms_at_once: confirms_at_once or (target.type_evil and holy_edged)
