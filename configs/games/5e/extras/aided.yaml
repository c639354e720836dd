about: Its hit points have been raised by a spell, which does not work on it twice.
marks:
  aided: {told_as: is under aid}
