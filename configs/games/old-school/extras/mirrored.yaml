about: It has so many images. Each attack on it misses, and destroys one.
pools:
  images: {most: 100, start: 0}
marks:
  mirrored:
    told_as: has mirror images
    stacks: replace
    changes: {decoys: 1}
    triggers:
      images-appear: {when: start, then: {gain: {images: amount}}, quiet: true}
      image-struck:
        when: attacked
        quiet: true
        then: [{tell: loses an image, spend: {images: 1}}, {if: images <= 1, removes: mirrored}]
      images-fade: {when: ends, then: {spend: {images: images}}, quiet: true}
wraps:
  attack_roll: sure_miss if target.mirrored else attack_roll
