about: A spell will harm it again next round.
marks:
  in-lasting-harm: {quiet: true}
wraps:
  has_lasting_harm: has_lasting_harm or in_lasting_harm
