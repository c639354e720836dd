about: >
  It has this many images. A hit strikes it or any one of them with equal chances, and an image that is struck is gone.
  A miss by 5 or less also takes one.
marks:
  mirrored:
    told_as: has mirror images
    stacks: replace
    triggers:
      fresh-images: {when: start, then: {removes: decoy-lost}, quiet: true}
wraps:
  decoys: max(decoys, mirrored - decoy_lost)
