about: It is never off guard.
keys:
  member: {uncanny_dodge: false}
wraps:
  off_guard: off_guard - 100 * uncanny_dodge
