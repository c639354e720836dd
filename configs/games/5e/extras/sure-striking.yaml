about: Advantage on its next attack against one target.
requires: [advantage]
marks:
  sure-striking: {changes: {advantage: 1}, on_target: true, ends_on: attack, quiet: true}
