about: Is inside a poisonous cloud.
marks:
  fogged: {}
  fogged-in-round: {quiet: true}      # the last round in which a cloud harmed it
