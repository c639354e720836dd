about: Is inside a poisonous cloud.
marks:
  fogged: {}
  fogged-this-round: {quiet: true}    # so that coming in again does no more harm
