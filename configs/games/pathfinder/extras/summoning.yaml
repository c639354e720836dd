about: A caster has this mark for the moment in which its summoned creatures arrive.
marks:
  summoning: {quiet: true}
on_cast:
  calling:
    if: >
      type in ('summon-monster-i', 'summon-monster-ii', 'summon-monster-iii', 'summon-monster-iv', 'summon-monster-v',
      'summon-natures-ally-i', 'summon-natures-ally-ii', 'summon-natures-ally-iii', 'summon-natures-ally-iv',
      'summon-natures-ally-v', 'summon-swarm')
    to: me
    gives: {mark: summoning, lasts: "max(1, turn_length)"}
