about: It keeps its Dex bonus while flat-footed, and against an attacker that it cannot see.
keys:
  member: {uncanny_dodge: false}
wraps:
  can_be_caught_out: can_be_caught_out and not uncanny_dodge
