# The rules of the default game that version 0.2.0 had built in, and so did not store with a ruleset.
terms: [damage_taken, block.is_living, block.is_old_school]
sections: [sheet, types, saves, rider_keys]
# For a stored trigger: the trigger that now comes with it, in the extra of the same name.
triggers: {regeneration: seared}
