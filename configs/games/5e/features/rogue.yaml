about: The rogue, as a Thief. Sneak Attack and Evasion are in ../extras, as monsters have them too.

features:
  cunning-action:
    about: A Dash or a Disengage as a bonus action.
    with_turns:
      requires: [quick-moves]
      offers:
        cunning action (dash):
          when: begins a turn
          usually: dash_would_close
          costs: {quick_actions_left: 1}
          then: {gives: {mark: dashing, lasts: 1}}
        cunning action (disengage):
          when: begins an action
          if: walks_from_a_threat
          costs: {quick_actions_left: 1}
          then: {to: me, gives: {mark: disengaged, lasts: 1}}
      left_out: hiding
    on_a_timeline: {left_out: all of it}

  uncanny-dodge:
    about: A reaction that halves the damage of an attack by one whom it sees.
    requires: [common-terms, reactions]
    offers:
      uncanny dodge:
        during: any attack
        if: hit and not (sightless or target.concealment > seen_through)
        costs: {reactions: 1}
        adds: {halved: 1}

  expertise: {about: Twice its proficiency in some skills. No skill is rolled in a fight.}
  reliable-talent: {about: Its skill checks roll at least 10. No skill is rolled in a fight.}
  thieves-cant: {about: A secret jargon. It gives nothing in a fight.}
  second-story-work: {about: It climbs and jumps well. Maps have no height.}

unplayed_features: [fast-hands, supreme-sneak]
