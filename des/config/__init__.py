"""From files to a plan: find, read, flatten, validate, and work out all that needs no dice."""
