about: Is inside a poisonous cloud.
marks:
  fogged: {told_as: is in a cloudkill}
  fogged-in-round: {quiet: true}      # the last round in which a cloud harmed it
