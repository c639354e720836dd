about: The damage that its guardian of faith has done so far.
marks:
  guardian-spent: {stacks: add, quiet: true}
