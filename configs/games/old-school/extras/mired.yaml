about: Moves at a tenth of its speed, or 5 ft a round if that is more. A flyer is not slowed.
marks:
  mired: {told_as: is stuck in mud, changes: {speed: "0 if block.fly else min(0, max(5, speed // 10) - speed)"}}
