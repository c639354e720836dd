# The sentences that the importer understands. One is understood only if a template matches all of it.
#
# A template is a regular expression for a sentence in lower case, with no full stop, and with `7 (2d6)` as `2d6`.
#   <name>         stands for any one of the templates under that name
#   {name}         reads a value, as `slots` describes it
#   {name=value}   matches no text, and states a value; `{name=}` states that something is so
# `{new=}` begins another effect, `{needs=key}` holds only if the effect so far has that key, and `{unplayed=}` marks a
# sentence that changes nothing before it, but that no key can play. `{guess=words}` adds a note under `guessed`.

slots:
  unplayed: 'can''t grapple another target'
  # Words that may be anything but a rule, a condition on one, or (for `self`) its victim.
  flavor: "[a-z' -]{1,60}?"
  # Up to five words, and not something that belongs to it, such as `its lair` or `the knight's mount`.
  self: "(?!(?:its|his|her|their) )[a-z-]+(?:'(?!s)[a-z-]*)?(?: [a-z-]+(?:'(?!s)[a-z-]*)?){0,4}?"
  weapon: "[a-z' -]{1,24}?"
  follow_up: "[a-z' -]{1,24}?"
  other: "[a-z' -]{1,24}?"
  assumed: "(?:in|when|if|unless|after) [a-z' ,()-]{3,140}?"      # where a creature can surprise others
  run: '5|10|15'
  dc: &number '[1-9]\d?'
  escape: *number
  number: *number
  uses: *number
  times: *number
  cure: *number
  levels: *number
  regeneration: *number
  light_sensitivity: '[1-4]'
  surprises: '[1-5]'
  hard_to_hit: '[1-4]'
  all_saves: '[1-4]'
  save_bonus: '[+-]\d'
  damage: &amount '[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3})?|[1-9]\d{0,2}'
  points: *amount
  more_points: *amount
  healing: *amount
  bleeds: *amount
  dice: &dice '[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3})?'
  more_dice: *dice
  rend: *dice
  swallow: *dice
  lasts: &time '(?:[1-9]\d?d[1-9]\d?(?:[+-]\d\d?)?|[1-9]\d{0,2}) (?:full |melee )?(?:round|minute|turn|hour|day)s?'
  after: *time
  badly_lasts: *time
  critical_lasts: *time
  recharge: '(?:[1-6]-)?6|(?:[1-9]d[1-9]\d?(?:\+\d)?|[1-9]\d?) rounds'
  cone: &feet '[1-9]\d{0,2}'
  line: *feet
  cloud: *feet
  cloud_width: *feet
  within: *feet
  push: *feet
  reach: '\d{1,3}'
  range: *feet
  long_range: '\d+'
  save: 'fort(?:itude)?|ref(?:lex)?|will|str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?'
  score: &score 'str(?:ength)?|dex(?:terity)?|con(?:stitut[a-z]+)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?'
  more_score: *score
  # `type` and `vulnerable_to` take any word that facts.yaml has for a type of damage.
  condition: &condition 'paraly[sz]ed|petrified|stunned|dazed|staggered|restrained|entangled|blind(?:ed)?|poisoned|sickened|nauseated|shaken|frightened|panicked|confused|charmed|slowed|fatigued|prone|asleep|unconscious'
  worse: *condition
  on_critical: *condition           # in place of the first, after a critical hit
  badly: *condition                 # for one who fails the save by 5 or more
  up_to_size: 'tiny|small|medium|large|huge|gargantuan|colossal'
  # Lists, each word of which has to be known.
  affects: &list '[a-z ,-]{3,60}?'
  spares: *list
  stopped_by: *list
  resists: *list
  harmed_by: *list
  kinds: *list
  immune: &long_list '[a-z ,.()-]{3,120}?'
  advantage_against: *long_list

templates:
  # Parts of sentences.
  ft: '[ -]?(?:ft\.?|feet|foot|'')'
  throw: 'sav(?:e|es|ing throws?)'
  its: (?:its|his|her|their)
  it: (?:it|he|she|him|her)
  victim: (?:the|that|an?) (?:target|creature|victim)
  named save:
    - 'dc {dc} {save} <throw>'
    - '{save} <throw> \(dc {dc}\)'
  old save: >-
    <throw> (?:vs\.?|versus|against) (?:(?:poison|death(?: ray| magic)?){save=death}|(?:magic )?wands?{save=wands}|(?:paraly[a-z]+|petrif[a-z]+|(?:turn to )?stone){save=paralysis}|(?:dragon )?breath(?: weapons?| attacks?)?{save=breath}|(?:spells?|magic){save=spells})(?: (?:at|with) (?:an? )?(?:(?:bonus|penalty) of )?{save_bonus}(?: bonus| penalty)?)?
  duration:
    - 'for {lasts}'
    - 'until the (?:start{lasts=target.until_turn_starts}|end{lasts=target.until_turn_ends}) of (?:its|the (?:target|creature)''s) next turn'
    - 'until the (?:start{lasts=until_turn_starts}|end{lasts=until_turn_ends}) of {self}''s next turn'
    - until the disease is cured
    - permanently
  harm: '{damage} (?:(?:hit )?points? of |hp (?:of )?)?(?:{type} )?damage'
  pushed: 'pushed (?:up to )?{push}<ft>(?: (?:straight )?away(?: from {self})?| back)?'
  drained: '{points} (?:points? of )?{score}(?: damage| drain)?(?: and {more_points} (?:points? of )?{more_score}(?: damage| drain)?)?'
  # What befalls the victim, after "or" or "the target".
  state:
    - '(?:(?:be|is|are|becomes?|falls?|stands?) (?:also |magically )?(?:knocked )?{condition}(?: (?:by|in|with) fear)?|ha(?:s|ve) the {condition} condition|(?:be |is )?turn(?:s|ed)? to stone{condition=petrified})(?: <duration>)?'
    - '(?:be |is )<pushed>(?: and knocked prone{condition=prone})?'
  outcome:
    - '(?:takes?|suffers?) (?:an (?:extra|additional) )?<harm>(?:,? and <state>)?'
    - <state>
    - (?:takes?|suffers?) <drained>
    - (?:dies?|be slain|be killed){kills=}
    - '(?:have its hit point maximum|its hit point maximum is) reduced by an amount equal to the damage taken{max_hp=}'
    - 'have disadvantage on strength-based attack rolls, strength checks, and strength saving throws{condition=weakened} <duration>'
  saves or else:
    - 'must (?:then )?(?:succeed (?:on|at)|make(?: on)?|pass|roll) an? (?:successful )?<named save>(?:(?: against (?:this magic|disease))? or {negates=}<outcome>|, taking <harm> on a (?:failed save|failure)(?:,? (?:or|and) half as much(?: damage)? on a success(?:ful one|ful save)?{half=}|{negates=}))?'
  kind of target: '(?:an? )?(?:{up_to_size} or smaller(?: creature)?|creature(?: other than {spares}| that isn''t {spares})?|{affects})'
  hold: '(?:is grappled|has the grappled condition) \(escape dc {escape}\){hold=}'
  holds one: '{self} (?:can''t (?:bite|constrict|use <its> [a-z]+ on) another target{holds_one=}|{unplayed})'
  run up: '(?:20|{run}|\d+{unplayed=a run of over 20 ft})'
  within: 'within {within}<ft>(?: of {self})?'
  one form: '(?:[a-z ,]{1,40} form only|[a-z]{1,16} in [a-z]{1,16} form){guess=what it can do only in one form, it can do in any}'
  while poisoned: 'while poisoned in this way{condition=poisoned}<ends with the poison>'
  ends with the poison: '{tied=}{guess=a condition that lasts while a poison does ends on the victim''s first turn after the poison}'
  its blow: '(?:{self}(?:''s {flavor}(?: or {flavor})?)?|<its> {flavor}(?: or {flavor})?)'
  spared: ' (?:that|who) (?:isn''t|is not) {spares}'
  line width: '(?:[1-5]|\d+{unplayed=its width})<ft> wide'
  shape:
    - '{cone}<ft>(?:[ -]long)? cone(?: of (?:{type}|{flavor}))?'
    - '{line}<ft>(?:[ -]long)?(?:,? 5<ft>[ -]wide)? line(?: of (?:{type}|{flavor}))?(?: that is <line width>)?'
    - 'line(?: of (?:{type}|{flavor}))? that is {line}<ft> long and <line width>'

  # Sentences that change nothing in a fight, wherever they stand.
  idle:
    - '(?:the|this|its) (?:[a-z]+ )?(?:dcs?|save) (?:is|are) [a-z]+[- ]based(?:,? and includes an? \+\d racial (?:bonus|modifier))?'
    - 'the (?:save )?dc includes an? \+\d racial bonus'
    - 'this is an? (?:supernatural|extraordinary) [ae]ffect'
    - 'see main entry'
    - 'if the target is a flammable object that isn''t being worn or carried, it also catches fire'
    - '(?:the fire ignites )?(?:any )?flammable objects (?:in (?:the|that) area )?that aren''t being worn or carried(?: in that area)?(?: are ignited)?'
    - '{self} can move through a space as narrow as 1 inch wide without squeezing'
    - '{self} sheds bright light in an? \d+<ft> radius and dim light (?:for|in) an additional \d+<ft>'
    - '(?:an?|if an?) (?:non-evil )?humanoid (?:slain by|dies from) this attack,? (?:rises 24 hours later as a zombie .{0,120}|a new [a-z]+ rises from the corpse 1d4 hours later)'
    - '(?:if the target is a (?:humanoid|creature), it|the target) must succeed on a dc \d+ constitution saving throw (?:against disease )?or (?:be cursed with [a-z ]{0,24}lycanthropy|contract a disease){guess=its disease or curse is too slow to matter in a fight}'
    - '(?:any|a) character reduced to (?:zero|0) constitution (?:is dead|dies)'
    - 'after paraly[sz]ing a target, [a-z]+ will attack others'
    - '(?:[a-z]+ and )?[a-z]+ (?:is|are) always (?:a )?class skills? for {self}'
    - 'every 24 hours that elapse, <victim> must repeat the saving throw, reducing its hit point maximum by \dd\d+ on a failure'
    - '(?:this|the) reduction (?:to the target''s hit point maximum )?lasts until the disease is cured'
    - '<victim> dies if the disease reduces its hit point maximum to 0'
    - '{self} has (?:two|\d) [a-z]+, each of which can grapple (?:only )?one target'

  # Whoever is immune to one of these kinds is spared the effect.
  kind of effect: 'this is an? (?:(?:supernatural|extraordinary),? )?{kinds} [ae]ffect'

  # Sentences that add to the effect before them.
  more:
    - '(?:on a (?:failed save|failure), (?:<victim>|it)|failure: the target) {needs=save}{negates=}<outcome>'
    - 'failure: {needs=save}{negates=}<harm>(?:,? and the target <state>)?'
    - 'on a success(?:ful save)?, (?:<victim>|it) takes (?:only )?half(?: as much| the)? damage(?: and (?:isn''t|is not) (?:knocked prone|pushed|poisoned|blinded|stunned|frightened))?{needs=damage}{half=}'
    - 'success: half damage(?: only)?{needs=damage}{half=}'
    - 'an? (?:successful )?(?:<named save>|<old save>) (?:halves (?:this|the) damage|reduces (?:this|the) damage by half){needs=damage}{half=}'
    - '(?:the|an?) (?:[a-z]+ed )?(?:target|creature) can repeat the saving throw (?:at the end of|on) each of its turns, (?:with disadvantage if {self} is within line of sight, {unplayed=disadvantage on later saves})?ending the (?:effect|poison|condition) on itself (?:on a success|with a successful save){needs=condition}{repeats=}'
    - '(?:while (?:it is )?poisoned(?: in this way)?|until this poison ends), (?:the target|the creature|it) (?:is (?:also )?{worse}|has the {worse} condition){needs=condition}<ends with the poison>'
    - '(?:the target|the poisoned (?:target|creature)) is (?:also )?{worse} <while poisoned>{needs=condition}'
    - '(?:until (?:this|the) grapple ends|while grappled), (?:the target|the creature|it) (?:is restrained|has the restrained condition){needs=hold}{condition=restrained}(?:,? and <holds one>)?'
    - '(?:until this grapple ends, )?<holds one>{needs=hold}'
    - '(?:this effect ends for a creature if the creature|the target wakes up if it) takes damage or (?:if )?(?:someone|another creature) (?:uses|takes) an action to (?:wake it|shake it awake){needs=condition}{wakes=}'
    - '(?:as an action, )?(?:the (?:restrained )?target|a creature) can (?:use (?:an|its) action to )?make a dc {escape} strength check, (?:bursting the webbing|breaking free|freeing itself) on a success{needs=condition}'
    - '(?:the target|a creature) dies if this (?:effect |attack )?reduces its (?:hit point maximum to 0{needs=max_hp})'
    - '(?:the target dies if this reduces its {score} to 0|a creature dies if this {score} (?:damage|drain) equals or exceeds its actual {score} score){needs=score}{fatal=}'
    - '(?:otherwise, )?(?:this|the) reduction lasts until (?:(?:the target|the creature) finishes a (?:short or )?long rest|removed by the greater restoration spell or other magic)'
    - '{spares}(?: and creatures larger than ogres{up_to_size=large})? are (?:unaffected|immune(?: to this (?:effect|paralysis|poison))?)'
    - '(?:on a successful saving throw, {until_saved=}|if a creature''s saving throw is successful or the effect ends for it, {once=})the creature is immune to {self}''s [a-z ]{1,24} for (?:the next )?24 hours'
    - '(?:whether or not the save is successful, (?:that|an affected) creature{once=}|(?:a creature|creatures) that (?:are affected by this power or that {once=}|{until_saved=})successfully saves?(?: against it)?) (?:cannot be affected again by|is immune to) the [a-z'' -]{1,60} for (?:24 hours|1 day)'
    - '(?:usable )?(?:once )?every {recharge}'
    - 'another creature can use an action to shake <victim> awake{needs=condition}{unplayed=}'
    - 'on a failed save, <victim> can''t use reactions, its speed is halved, and it can''t make more than one attack on its turn{needs=save}{negates=}{condition=slow}'
    - 'in addition, <victim> can use either an action or a bonus action on its turn, but not both{needs=condition}{condition=slow}'
    - '(?:these effects last|this effect lasts) for {lasts}{needs=condition}'
    - 'if the (?:saving throw|save) fails by 5 or more, (?!.*instead).*{needs=save}{unplayed=}'
    - 'if the poison damage reduces the target to 0 hit points, the target is stable but poisoned for 1 hour, even after regaining hit points, and is paralyzed while poisoned in this way{guess=one whom its poison brings down is dying as usual, and not stable}'

  # The items of a list, as in `30-ft. cone, 5d6 acid damage, Reflex DC 17 for half`.
  item:
    - '<shape>(?: for <harm>)?'
    - <old shape>
    - 'cloud of {flavor} \d+<ft> high{is_a_cloud=}'
    - '{cloud_width}<ft> wide{needs=is_a_cloud}'
    - '(?:and )?{cloud}<ft> long{needs=is_a_cloud}'
    - effective both on the surface and underwater
    - 'recharges? {recharge}'
    - '(?:usable )?(?:once )?(?:every|per) {recharge}(?: \({dice}\))?'
    - '(?:usable )?(?:once per|1/) ?minute{recharge=1 minute}'
    - '(?:usable |can be used (?:up to )?)?{uses}(?:/| times (?:per|a) )day'
    - '(?:(?:usable )?once (?:per|an?|every \d+) (?:day|hours?)|recharges after a (?:short or )?long rest){uses=1}'
    - <one form>
    - '(?:range )?{within}<ft>(?: radius)?'
    - '(?:<harm>|(?:damage )?{damage} {type}|{dice})'
    - '(?:{save} )?(?:save )?dc {dc}(?: {save})?(?: save)?(?: (?:for )?half(?: damage)?{half=}| negates{negates=})?'
    - '{save} (?:save )?(?:(?:for )?half{half=}|negates{negates=})(?: dc {dc})?'
    - '<old save>(?: for half(?: damage)?{half=}| negates{negates=})?'
    - '(?:for )?{lasts}'
    - '(?:{condition}|turn to stone{condition=petrified}|sleep{condition=asleep}|as charm person{condition=charmed}{affects=humanoid})(?: <duration>)?'
    - 'turn to stone{condition=petrified}(?: permanently)? \(as flesh to stone\)'
    - '{levels} (?:negative )?levels?'
    - '{spares} are immune(?: to this effect)?'

  # A fifth-edition attack: what follows its bonus, then the damage of a hit, and then the rest.
  attack: >-
    (?: to hit)?(?: \(\+\d+ to hit with [a-z ]+\){guess=a weapon with two bonuses to hit uses the first})?,? (?:reach {reach}<ft>)?(?:,? or )?(?:ranged? {range}(?:<ft>)?(?:/{long_range})?<ft>)?(?:,? one (?:{up_to_size} or smaller )?(?:prone {prone=})?(?:target|creature)(?: in the swarm's space| not grappled by {self}{not_held=})?)?\.?,?
  hit:
    - '{new=}(?:the target|if the target is <kind of target>, it) <saves or else>'
    - '{new=}(?:the target|if the target is <kind of target>, it) <hold>(?: if (?:it is a {up_to_size} or smaller creature)?(?: and )?(?:{self} (?:isn''t already [a-z]+ing a creature|doesn''t have two other creatures grappled){unplayed=how many it can hold})?)?(?:,? and (?:(?:it|the target) )?(?:is |has the )?restrained(?: condition)?(?: until (?:this|the) grapple ends)?{condition=restrained})?'
    - '{new=}(?:the target|if the target is <kind of target>, it) <state>'
    - '{new=}if the target is <kind of target>, it is subjected to the following effect'
    - '{save} saving throw: dc {dc}'
    - '{new=}if the target is <kind of target> and {self} moved <run up>\+<ft> straight toward it immediately before the hit, the target {charged=}<outcome>'
    - 'if the (?:saving throw|save) fails by 5 or more, <victim> (?:is (?:also|instead poisoned for {badly_lasts} and) {badly} <while poisoned>|(?:falls|is) {badly} for the same duration(?:, or until it takes damage or another creature uses an action to shake it awake{wakes=})?){needs=condition}'
    - '{new=}the target''s {score} score (?:is reduced|decreases) by {points}'
    - 'the target dies if this reduces its (?:strength{score=str}|constitution{score=con}) to 0{needs=score}'   # as any such drain does in 5e
    - '{new=}(?:the target''s|its) hit point maximum (?:is reduced|decreases) by an amount equal to the damage taken{max_hp=}'
    - <more>

  # An action, an aura, a gaze or a burst at death.
  everyone:
    - '(?:each|every|any) (?:non-{spares} )?creature(?: of {self}''s choice{chosen=})?'
    - 'all creatures|creatures|anyone'
  power:
    - '{self} (?:exhales|breathes|spits|sprays|emits|releases) (?:(?:{type}|{flavor}) in )?an? <shape>(?:, provided that <it> has no creature grappled{unplayed=not while it grapples})?'
    - '{new=}(?:<everyone> in (?:(?:that|the) (?:area|line|cone)|an? <shape>)<spared>?|<everyone>(?: that is)? <within>(?: and aware of it|<spared>)?{around=}|(?:one|a) (?:creature|{affects})(?: that)?(?: {self} can see)? <within>{single=}|(?:any|each|a) creature that starts its turn <within><spared>?{when=turn}|the target) <saves or else>'
    - '{new=}{save} saving throw: dc {dc}, (?:each creature in an? <shape>|each creature in an? {within}<ft> emanation originating from {self}{around=}|one creature {self} can see <within>{single=})'
    - '{self} targets one (?:creature|{affects})(?: that)? it can see <within>{single=}'
    - 'when {self} (?:dies|is slain|is destroyed), it (?:explodes|bursts)(?: in(?:to)? an? (?:burst|cloud|flash|shower) of {flavor})?{when=death}'
    - '{new=}at the start of each of {self}''s turns, each creature <within> takes <harm>{when=turn}{on_its_turn=}'
    - '{new=}(?:all )?creatures <within> that meet {self}''s gaze {around=}<saves or else>'
    - '{new=}all creatures within an? {within}<ft>[ -](?:radius|radius spread|spread|radius burst)(?: that see {self})? {around=}<saves or else>'
    - 'once per (?:day|hour), {self} can (?:emit|unleash) {flavor}{uses=1}'
    - 'as a standard action, {self} can (?:stun|daze|blind) a creature <within> with a look{single=}'
    - '{self} beats <its> wings'
    - 'a creature petrified in this ma[nt]+er that is then (?:coated|anointed)(?: \(not just splashed\))? with {flavor}(?: \(taken from [a-z0-9 ]{3,50}\))? is instantly restored to flesh{needs=condition}{remedy=}'
    - '{self} contains enough [a-z]+ to (?:coat|anoint) \dd\d medium creatures in this manner{needs=remedy}'
    - '{self} can then fly up to half <its> flying speed{unplayed=its move}'
    - '{self} touches another creature(?: with <its> [a-z]+)?{touch=}'
    - 'the target (?:magically )?regains {healing} hit points{needs=touch}'
    - 'in addition, the touch removes all diseases and neutralizes all poisons afflicting the target{unplayed=}'
    - <more>
  when hit:
    - '{new=}(?:a|any) creature that (?:touches {self} or hits it|hits {self}) with a melee attack(?: while within {within}<ft> of it)? takes <harm>{when=hit}'
    - '{new=}at the start of each of {self}''s turns, each creature within 5<ft> of it takes .*{unplayed=}'
  charge:
    - '{new=}if {self} moves at least <run up><ft> straight toward (?:a target|a creature) and then hits it with (?:an? |<its> ){weapon}(?: attack)? on the same turn, {when=charge}(?:the|that) target (?:takes an extra <harm>|<saves or else>)'
    - '{new=}if the target is <kind of target>, it <saves or else>'
    - 'if the target is prone, {self} can make (?:one|an?) (?:attack with <its> {follow_up}|{follow_up} attack) against it as a bonus action{needs=condition}'
  regeneration:
    - '{self} regains {regeneration} hit points at the (?:start|beginning) of (?:each of <its> turns|<its> turn)(?: (?:if|as long as|while) <it> has at least 1 hit point(?: and (?:isn''t|is not) in (?:direct )?sunlight(?: or running water)?{guess=the fight is not in sunlight or water, which would stop its regeneration})?)?'
    - 'if {self} takes {stopped_by} damage(?: or damage from holy water)?, this trait doesn''t function (?:at the start of|on) {self}''s next turn'
    - '{self} dies only if it starts its turn with 0 hit points and doesn''t regenerate{rises=}'
  save advantage:
    - '{self} has advantage on (?:wisdom \(perception\) checks and on )?saving throws against {advantage_against}(?:,? and magic can''t put {self} to sleep{sleepless=})?'
    - '{self} has advantage on strength and dexterity saving throws made against effects that would knock it prone{advantage_against=prone}'
  turns invisible:
    - '{self} magically turns invisible until it attacks(?: or (?:casts a spell|uses <its> [a-z ]{1,16}))?,? or until <its> concentration ends(?: \(as if concentrating on a spell\))?{invisible=}'
    - 'any equipment {self} wears or carries is invisible with it'
  swarm:
    - '{self} can occupy another creature''s space and vice versa, and {self} can move through any opening large enough for an? tiny [a-z]+'
    - '{self} can''t regain hit points or gain temporary hit points{never_heals=}'
  outward: '(?:<its> )?(?:size|ac|speed)(?:,? (?:and )?(?:size|ac|speed)){0,2}'
  changes shape:
    - '{self} (?:can use <its> action to polymorph|magically polymorphs|shape-shifts) (?:into|to resemble) [a-z0-9 ,.()-]{3,220},? or (?:back into|(?:it )?returns to) <its> true,? (?:[a-z]+ )?form(?:, which is [a-z]+)?'
    - '(?:other than <outward>, )?<its> (?:game )?statistics(?:, other than <outward>,)? are the same in each form(?:, except for (?:<outward>|the speed changes noted))?{same=}'
    - 'without wings, {self} loses <its> flying speed'
    - 'any equipment <it> is wearing or carrying isn ?''t transformed'
    - '<it> reverts to <its> true form if <it> dies'
  breath weapons: '{self} uses one of (?:these|the following)(?: breath weapons)?:?'
  legendary introduction:
    - '{self} can take {number} legendary actions?, choosing from the options below'
    - 'legendary action uses: {number}(?: \(\d in lair\))?'
    - 'only one legendary action(?: option)? can be used at a time,? and only at the end of another creature''s turn'
    - 'immediately after another creature''s turn, {self} can expend a use to take one of the following actions'
    - '{self} regains (?:spent legendary actions|all expended uses) at the start of (?:each of )?<its> turns?'
  one attack: '(?:one|an?) (?:attack with <its> {weapon}|{weapon}(?: attack)?)'
  legendary action:
    - '{self} makes a wisdom \(perception\) check'
    - '{self} (?:moves up to (?:half )?<its> speed,? and (?:it )?{unplayed=its move})?makes <one attack>(?: or (?:uses <its> {other}|(?:one |an? )?{other} attack))?'
    - '{self} uses (?:<its> )?{other}'
  magic weapons:
    - '{self}''s weapon attacks are magical(?: and deal an extra <harm> on a hit \(included in (?:the|<its>) attacks?\))?{magic=}'
    - 'when {self} hits with any weapon, the weapon deals an extra <harm> \(included in the attack\){needs=magic}'

  # Traits that are one key of the rules, by family and name. One with no templates has to have no text.
  ally near: '(?:at least one of {self}''s allies|an ally(?: of {self})?) is within 5<ft> of (?:the|that) (?:creature|target)(?: and (?:the|that) ally (?:isn''t incapacitated|doesn''t have the incapacitated condition))?'
  fifth pack tactics: '{self} has advantage on (?:an )?attack rolls? against a creature if <ally near>'
  fifth magic resistance: '{self} has advantage on saving throws against spells(?: and other magical effects)?'
  fifth legendary resistance:
    - '{number}/day(?:, or \d/day in lair)?'
    - 'if {self} fails a saving throw, <it> can choose to succeed instead'
  fifth relentless:
    - recharges after a short or long rest
    - 'if {self} takes {number} damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead'
  fifth sunlight sensitivity: 'while in sunlight, {self} has disadvantage on (?:attack rolls(?:, as well as on wisdom \(perception\) checks that rely on sight)?|ability checks and attack rolls)'
  fifth parry:
    - '{self} adds {number} to <its> ac against one melee attack that would hit <it>'
    - 'to do so, {self} must see the attacker and be wielding a melee weapon'
  fifth flyby: '{self} doesn''t provoke (?:an )?opportunity attacks? when it flies out of an enemy''s reach'
  fifth martial advantage: 'once per turn, {self} can deal an extra {dice} damage to a creature <it> hits with a weapon attack if that creature is within 5<ft> of an ally of {self} that isn''t incapacitated'
  fifth blood frenzy: '{self} has advantage on melee attack rolls against any creature that doesn''t have all its hit points'
  fifth sneak attack:
    - 1/turn
    - '(?:once per turn, )?{self} deals an extra {dice} damage when <it> hits a target with a weapon attack and has advantage on the attack roll, or when the target is within 5<ft> of an ally of {self} that isn''t incapacitated and {self} doesn''t have disadvantage on the attack roll'
  fifth undead fortitude:
    - 'if damage reduces {self} to 0 hit points, it (?:must make|makes) a constitution saving throw (?:with a dc of 5 ?\+ ?the damage taken,|\(dc 5 plus the damage taken\)) unless the damage is radiant or from a critical hit'
    - 'on a success(?:ful save)?, {self} drops to 1 hit point instead'
  fifth evasion: 'if {self} is subjected to an effect that allows <it> to make a dexterity saving throw to take only half damage, {self} instead takes no damage if <it> succeeds on the saving throw(?:, and only half damage if <it> fails{unplayed=})?'
  fifth reckless: 'at the start of <its> turn, {self} can gain advantage on all melee weapon attack rolls (?:it makes )?during that turn, but attack rolls against <it> have advantage until the start of <its> next turn'
  fifth ambusher: '(?:in the first round of (?:a )?combat, )?{self} has advantage on attack rolls against any creature <it> (?:has )?surprised'
  fifth surprise attack: 'if {self} surprises a creature and hits it with an attack during the first round of combat, the target takes an extra {dice} damage from the attack'
  fifth invisibility: '{self} is invisible'
  # Class features of the game `5e`, by name. The sentence that states the rule has `{usual=}`.
  once between rests:
    - '(?:recharges after|1/) ?(?:a )?short(?: or (?:a )?long)? rest{uses=1}'
    - 'once {self} uses this (?:feature|trait), <it> must finish a short or long rest before <it> can use it again{uses=1}'
  fifth feature action surge:
    - <once between rests>
    - '(?:on <its> turn, )?{self} can take (?:one|an) (?:additional|extra) action(?: on <its> turn)?(?: on top of <its> regular action and a possible bonus action)?{usual=}'
  fifth feature second wind:
    - <once between rests>
    - '(?:as a bonus action, {self} can regain|(?:on <its> turn, )?{self} can use a bonus action to regain) (?:{healing} hit points|hit points equal to {healing}){usual=}'
  fifth feature cunning action:
    - '(?:on each of <its> turns, )?{self} can (?:use|take) a bonus action to take the dash, disengage,? or hide action{usual=}'
    - '{self} takes the dash, disengage,? or hide action{usual=}'
  fifth feature divine smite:
    - 'when {self} hits (?:a creature )?with a melee weapon attack, <it> can expend (?:one|a) spell slot to deal (?:an extra 2d8 radiant damage(?: to the target)?|radiant damage to the target, in addition to the weapon''s damage){usual=}'
    - 'the extra damage is 2d8 for a 1st-level spell slot, plus 1d8 for each spell level higher than 1st, to a maximum of 5d8'
    - 'the (?:extra )?damage increases by 1d8 (?:for each (?:spell |slot )?level (?:above|higher than) 1st|if the target is an undead or a fiend(?:, to a maximum of 6d8)?)'
  fifth feature indomitable:
    - '(?:1/day|recharges after a long rest){uses=1}'
    - '{self} (?:can reroll|rerolls) (?:a failed saving throw|a saving throw (?:that )?<it> fails){usual=}'
    - '(?:if <it> does so, )?<it> must use the new roll'
  fifth feature improved critical: '{self}''s weapon attacks score a critical hit on a roll of 19 or 20{usual=}'
  fifth feature uncanny dodge:
    - 'when an attacker (?:that )?{self} can see hits <it> with an attack, (?:<it>|{self}) can use <its> reaction to halve the attack''s damage(?: against <it>)?{usual=}'
    - '{self} halves the damage that <it> takes from an attack that hits <it>{usual=}'
    - '{self} must be able to see the attacker'
  fifth feature relentless endurance:
    - '(?:1/day|recharges after a long rest){uses=1}'
    - 'when {self} is reduced to 0 hit points but not killed outright, <it> can drop to 1 hit point instead{usual=}'
  pathfinder sneak attack: '\+?{dice}'
  pathfinder constrict: '(?:{weapon}, )?{dice}(?: (?:plus|and) (?:{more_dice} {type}(?: damage)?|[a-z ]{1,24}{unplayed=}))?'
  pathfinder rend: '(?:{number} {weapon}(?: \+\d+)?, )?{dice}(?: (?:plus|and) (?:{more_dice} {type}(?: damage)?|[a-z ]{1,24}{unplayed=}))?'
  pathfinder rake: '(?:2 (?:claws|talons)(?: \+\d+)?,? )?{dice}(?:/19-20{unplayed=})?'
  pathfinder trample: '{dice}(?:[,;] dc {dc})?'
  pathfinder death roll:
    - '{dice} plus trip'
    - 'when grappling a foe of its size or smaller, {self} can perform a death roll upon making a successful grapple check'
    - 'as it clings to its foe, it tucks in its legs and rolls rapidly, twisting and wrenching its victim'
    - '{self} inflicts its bite damage and knocks the creature prone'
    - 'if successful, {self} maintains its grapple'
  pathfinder air mastery: 'airborne creatures take a -1 penalty on attack and damage rolls against {self}'
  pathfinder earth mastery:
    - '{self} gains a \+1 bonus on attack and damage rolls(?: and a \+2 bonus on opposed strength-based checks)? if both it and its foe are touching the ground'
    - 'it takes a -4 penalty on attack and damage rolls against airborne or waterborne opponents'
    - 'if an opponent is airborne or waterborne, {self} takes a -4 penalty on attack and damage rolls'
  pathfinder improved rock catching:
    - '{self} gains a \+4 racial bonus on its reflex save when attempting to catch a thrown rock with rock catching'
    - this ability otherwise works like the rock catching ability
  pathfinder invisibility: &unseen
    - '(?:this ability is constant-)?{self} remains invisible(?: at all times,)? even when (?:attacking|it attacks)'
    - 'this ability is constant, but {self} can suppress or resume it as a free action'
    - as this ability is inherent, it is not subject to the invisibility purge spell
    - 'against foes that cannot pinpoint it, {self} gains a \+\d+ bonus on stealth checks .{0,120}'
  pathfinder natural invisibility: *unseen
  pathfinder rage:
    - '{self} that takes damage in combat flies into a rage on its next turn, {flavor} until either it or its opponent is dead'
    - 'it gains \+4 to strength, \+4 to constitution, and -2 to ac'
    - the creature cannot end its rage voluntarily
  pathfinder blood frenzy:
    - 'once per day, {self} that takes damage in combat can fly into a frenzy in the following round'
    - 'it gains \+2 constitution and \+2 strength, but takes a -2 penalty to its ac'
    - the frenzy lasts as long as the battle or 1 minute, whichever is shorter

  # Pathfinder's poisons and diseases, and what else follows a hit.
  delivery: '(?![a-z'' ,]*\b(?:when|while|if|only|unless|against)\b)(?:[a-z'' ,]{1,40}?[ :-]+)?(?:injury|contact)(?: or [a-z-]+)?[;,] '
  affliction: >-
    <delivery>?save {save} dc {dc}(?:, the dc includes a \+\d racial bonus\.)?,?[;,] (?:onset (?:immediate|{after}); )?frequency (?:1/round{every=1 round}(?: for {times} rounds?)?|1/min(?:ute|\.){every=1 minute}(?: for {times} min(?:utes?|\.))?|1/hour for \d+ hours|1 round|once); effect (?:<drained>|<harm>|(?:sleep{condition=asleep}|paralysis{condition=paralyzed}|{condition}) for {lasts})(?:; cure(?: cure)? {cure} (?:consecutive )?saves?)?
  slow affliction:
    - '(?!.*onset immediate).{0,120}\b(?:onset (?:\dd)?\d+ (?:hours?|days?|weeks?)|frequency 1[/ ](?:day|week))\b.*'
  struck: '(?:(?:an?|any) )?(?:living {living=})?(?:creature|target|opponent|foe)s? (?:hit|struck|bitten|damaged|wounded) by <its blow>'
  on a hit:
    - '{new=}(?:<struck>|on a critical hit, the creature struck{critical=}) <saves or else>'
    - '{new=}{self}''s (?:touch|bite|slam) deals <drained>(?: to a living creature{living=})?'
    - '{new=}<struck> must make a dc {dc} <throw>{save=fort}{unnamed_save=} or {negates=}<state>'
    - 'if the (?:strike|attack) is a critical hit and the target fails its save, it is instead {on_critical} for {critical_lasts}{needs=condition}'
    # The save, and then in a sentence of its own what failing it does.
    - '{new=}<struck> must succeed (?:on|at) an? <named save> or (?:the|its) (?:flesh|skin)(?: around the [a-z ]{3,20}?)?(?: [a-z]+ly)? begins to (?:rot|wither|blister)(?: away)?(?:, exposing [a-z ]{3,40})?{negates=}'
    - 'this (?:[a-z]+ )?affliction (?:causes|deals) <drained>{needs=save}'
    - '(?:on|with) each successful (?:attack|hit), {self} gains \d+ temporary hit points{needs=score}{unplayed=}'
    - '{self}''s [a-z]+ can deliver an? (?:[a-z]+,? ){1,2}blow'
    - '{self} can produce {flavor} from <its> {weapon}, delivering (?:it|the [a-z]+) with a successful touch attack'
    - <more>
    - '{new=}<struck> continues to bleed, losing {bleeds} hit points? (?:per|each) round(?: thereafter)?'
    - 'multiple wounds do not result in cumulative (?:blood|bleeding) loss{needs=bleeds}'
    - '(?:the|this) bleed(?:ing)? can be stopped (?:by|with) a (?:successful )?dc \d+ heal check or (?:through )?the application of (?:a cure spell or some other healing magic|any magical healing){needs=bleeds}'
  attach:
    - 'when {self} hits with a (?:touch|bite) attack, (?:its barbed legs latch|it latches) onto (?:the|its) target,? (?:anchoring it in place|and automatically grapples)'
    - '(?:when {self} hits with a bite attack, it|{self}(?: that hits with (?:its|a) bite attack)?) automatically grapples(?: its foe)?, inflicting automatic bite damage each round'
  extra dice:
    - '(?:{self} generates so much (?:heat|cold) that <its> mere touch|<its blow>) deals? an additional <harm>(?: (?:with|on) (?:each|a|every) (?:successful )?(?:hit|bite|attack))?'
    - '{self}''s metal(?:lic)? weapons also conduct this (?:heat|cold)'
  staggered:
    - '{self} have poor reflexes and can only perform a single move action or standard action each round(?: \(it has the staggered condition\.?\))?'
    - '{self} can move up to its speed and attack in the same round as a charge action'
  # The limit on size that is printed after `grab` or `trip`. One of any size is played on those no larger.
  grab:
    - '{up_to_size}(?: or smaller)?'
    - '(?:{self} can (?:use its grab (?:attack|ability) (?:against|on)|grab) (?:an? )?(?:creatures?|foes?|opponents?) of )?any size{unplayed=}'
  trip: '{up_to_size}(?: or smaller)?'
  volley:
    - '(?:this attack has|they have) a range of {range}<ft>(?: with no range increment{unplayed=})?'
    - '{self} (?:has|can (?:launch|loose|fire)) only {uses} [a-z]+ in any 24-hour period'
    - 'with a snap of its tail, {self} can loose a volley of [a-z]+ [a-z]+ as a standard action \(make an attack roll for each [a-z]+\)'
    - 'all targets must be within 30<ft> of each other{unplayed=}'
  casts spells: '{self} casts? spells as an? \d+(?:st|nd|rd|th)-level [a-z]+(?:,? (?:or )?[a-z]+){0,2}(?:, but does not gain any other class abilities)?'
  pathfinder web: '\+{number} ranged, dc {escape}, (?:\d+ hp|hp \d+)'
  pathfinder swallow whole: '{dice}(?: [a-z]+)?(?: damage)?(?: (?:plus|and) {more_dice}(?: [a-z]+)?(?: damage)?)?, ac \d+, (?:{number} hp|hp {number})'

  # Old-school notes on what follows a hit, a breath or a gaze.
  those hit:
    - '(?:those|anyone|victims?|the victim|(?:any )?(?:living {living=})?creatures?) (?:who (?:is|are) )?(?:hit|bitten|stung|struck|touched)(?: by (?:one|<its blow>))?'
    - (?:the |<its> )?victims?|the target
  old outcome:
    - '<outcome>(?: (?:in|after|within) {after})?'
    - '(?:be|become) {condition} {lasts}'
  unless saved: 'unless (?:they|he|she|it) (?:makes? a )?(?:<old save>|<throw>){negates=}'
  # A sentence that says by itself that it follows a hit, though the line of attacks does not name the effect.
  old victims:
    - '<those hit> must (?:make a |roll a )?<old save> or {negates=}<old outcome>'
    - '<those hit> (?:will )?<old outcome>,? <unless saved>'
  old rider:
    - '<those hit> (?:will )?<old outcome>,? <unless saved>'
    - '(?:in this case, )?(?:<those hit> must (?:make a |roll a )?)?<old save> or {negates=}<old outcome>'
    - '(?:(?:successful attacks|a hit|the (?:bite|sting|touch)) )?(?:causes? (?:death{kills=}(?: in {after})?|(?:paralysis{condition=paralyzed}|blindness{condition=blinded})(?: for {lasts})?)|for {lasts}|(?:victim )?(?:is )?turn(?:s|ed) to stone{condition=petrified}) \(<old save>(?: negates| to avoid)?\)'
    - 'the (?:venom|poison) of {self} is (?:very )?(?:strong|potent|deadly|weak)'
    - 'the (?:bite|sting) of (?:such )?{self} will kill the victim{kills=} unless a <old save> is made'
    - '(?:{self}(?:''s (?:bite|sting))?|<its> (?:bite|sting)|the (?:bite|sting) of {self}) (?:is|are) (?:highly |very )?(?:poisonous|venomous)(?: [a-z]+s)?'
    - '(?:a successful(?:ly)? hit (?:target )?|each hit |the touch |a hit )?(?:permanently )?(?:drains?|loses?) {levels} (?:experience |life |energy ){0,2}levels?(?: \(or hit dic?e\))?(?: per hit)?'
    - 'this incurs a loss of (?:one|two) hit dic?e of hit points, as well as all other benefits due to the drained levels? \(e\.g\. spells, saving throws, etc\.\)'
    - 'a character''s xp is reduced to (?:halfway between the former and new levels|the lowest amount for the new level)'
    - 'a person drained of all levels becomes {self} in (?:1d4 days|one day|1 day), under the control of {self} that killed them'
    - 'victims lose {points} {score} per hit'
    - '(?:a few|some) {self} species(?: \([^()]{0,30}\d+% of those encountered\))? are (?:poisonous|venomous)'
    - '(?:a victim (?:bitten|stung|hit) (?:twice|more than once) in a round need only save once for that round(?:, but (?:of course )?will have to save again in subsequent rounds if (?:bitten|stung|hit) again)?|no matter how many of {self}''s attacks hit an opponent in a (?:given )?round, only one saving throw is required(?: in each such round)?){one_save=}'
    - '{self} attacks? (?:using|with) {flavor}(?: with a range of {range}<ft>)? which (?:stuns{condition=stunned}|blinds{condition=blinded}|paraly[sz]es{condition=paralyzed}) the target for {lasts} on a hit; a <old save> is allowed to avoid the effect{negates=}'
    - 'a {condition} (?:character|creature) can neither move nor (?:act|take action) for the (?:remainder|rest) of the current round and all of the next(?: one)?{needs=condition}{through_next_round=}'
    - <more>
  old gaze:
    - '(?:anyone|those|any creature) (?:meeting|who meets?|that meets) (?:<its>|{self}''s) gaze (?:must <old save> or <old outcome>|(?:is|are|will be) turned to stone{condition=petrified} \(<old save>\))'
    - <old rider>
  old shape:
    - '(?:an? )?(?:cone(?: of (?:{type}|{flavor}))?[:,]? (?:\d+<ft> wide at the mouth, )?{cone}<ft> long|(?:line|stream)(?: of (?:{type}|{flavor}))?[:,]? (?:<line width> and )?{line}<ft> long(?:(?:,| and| by) <line width>)?|{type} bolt {line}<ft> long|cloud(?: of (?:{type}(?: gas)?|{flavor}))?[:,]? {cloud}<ft> (?:long|across|in diameter))(?:(?:,| and| by) \d+<ft> (?:wide|high)(?: at (?:the )?far end)?){0,2}'
    - '(?:an? )?{cone}<ft> long by \d+<ft> wide cone(?: of (?:{type}|{flavor}))?'
  times a day: '(?:up to )?(?:{uses} times|once{uses=1}|twice{uses=2}) (?:per|a|each) day'
  old breath:
    - '(?:{self} breathes |{self}''s breath is )?(?:<old shape>|an? <shape>)(?:, which it can use {uses} times (?:per|a) day)?'
    - '(?:<times a day>,? )?{self} (?:can breathe|may breathe|breathes) (?:<old shape>|an? <shape>)(?:,? <times a day>)?,? (?:for|doing|causing|inflicting|that does) <harm>(?:,? <times a day>)?(?: \(<old save>(?: for half(?: damage)?{half=}| negates{negates=})\))?'
    - 'cloud of (?:{type} gas|{flavor})'
    - '(?:all (?:caught )?in the (?:area|cone|cloud) (?:suffers?|takes?)|it (?:does|inflicts|causes)|does|inflicts|causes) (?:<harm>|damage equal to (?:<its>|{self}''s) (?:current )?hit points{damage=hp})(?: \(<old save> for half{half=}\))?'
    - '(?:(?:<those hit>|all in the area) must )?<old save> or {negates=}<old outcome>'
    - <more>
  # A word after an attack's damage, or under SA, that stands for a usual effect.
  old extra:
    - '(?:(?:deadly |lethal )?(?:poison|venom)(?:ous)?{usual=poison}|paraly[sz][a-z]+{usual=paralysis}|(?:petrif[a-z]+|turns? to stone){usual=petrification})(?: (?:bite|sting|touch|claws?){weapon=})?(?: for {lasts})?(?:,? \(?(?:(?:saves? (?:at |with )?{save_bonus}|{save_bonus} (?:(?:to|on) (?:the )?)?saves?|<old save>|save(?= or ))(?: or <old outcome>)?(?:[,;] onset {after})?|onset {after}|lasts {lasts})\)?)?'
    - '(?:(?:energy|level) drain(?: \(?{levels} levels?\)?)?|drains? {levels} (?:energy )?levels?(?: per hit)?){usual=energy drain}'

  # Old-school defences and traits.
  mundane: '(?:all )?(?:non-?magical|normal|mundane|ordinary) (?:weapons|attacks|damage)'
  harmed: (?:harmed|hit|damaged|hurt|struck|injured)
  enchanted: '(?:silver(?:ed)?(?: weapons)? (?:or|and) {silver=})?(?:\+(?:1|{number})(?: or better)?(?: magic(?:al)?)?|magic(?:al)?)(?: or silver(?:ed)?{silver=})?(?: weapons?| attacks)?(?: (?:or|and) (?:spells|magic))?'
  they: '(?:(?:due to|because of) <its> {flavor}, )?(?:like (?:all|most) {flavor}, )?(?:(?!(?:can|may|is|are|only|takes?|suffers?) ){self} )?'
  harmed by one type:
    - '(?:(?:can|may) )?(?:only (?:be )?<harmed>|(?:be |is |are )?<harmed> only)(?: \(<harmed>\))? by {harmed_by}'
    - '(?:is |are )?(?:immune to|unharmed by) all attacks,? except (?:for )?{harmed_by}'
  extra harm: '(?:an? )?(?:extra|additional) {dice} (?:points of )?damage'
  favored victims:
    - '(?:flying creatures|creatures(?: or vehicles)? (?:which|that) are airborne){against=airborne}'
    - 'creatures(?:, vehicles, or structures (?:which|that) rest)? on the ground{against=grounded}'
    - '(?:cold-based creatures|creatures (?:which|that) are cold or icy in nature){against=cold}'
  surprise: 'on (?:a roll of |an? )?1-{surprises}(?: (?:on|in) (?:1?d)?6)?'
  surprising: '(?:{self} )??(?:(?:is |are )able to |can )?(?:gain(?:s|ing)? )?surpris(?:es?|ing):?(?: (?:potential )?(?:opponents|others|foes|prey))?'
  old trait:
    - '<they>(?:(?:can|may) (?:normally )?)?(?:only be <harmed>|(?:be |is |are )?<harmed> only|only <harmed>) (?:by|with) <enchanted>{magic=}'
    - '<they>(?:(?:is |are )?(?:immune to|unharmed by|unaffected by)|cannot be <harmed> by) <mundane>{magic=}(?:, and like all undead{undead=} are immune to {immune})?'
    - '<enchanted> (?:needed |required )?to hit{magic=}'
    - '<they><harmed by one type>'
    - '<they>(?:do(?:es)?|deals?|inflicts?) <extra harm> (?:against|to) <favored victims>'
    - 'harm <favored victims>: inflicts? <extra harm>'
    - '<they>(?:is |are )?(?:completely |totally )?(?:immune to|unharmed by|unaffected by|not affected by|takes? no damage from) (?:damage from )?{immune}'
    - '<they>(?:takes? |suffers? )?(?:only )?half(?: normal)? damage from {resists}'
    - '<they>(?:takes? |suffers? )?double damage from {vulnerable_to}(?: attacks)?'
    - '{vulnerable_to} attacks (?:deal|do|inflict) double damage(?: to {self})?'
    - '(?:like|as with) all undead{undead=}, {self} (?:(?:may|can) be turned by (?:a )?clerics?,? and )?are immune to {immune}'
    - '{self} (?:is|are) (?:the )?undead{undead=}(?:, and as such are immune to {immune}| (?:monsters|creatures|corpses of humanoid creatures))?'
    - 'undead{undead=}'
    - 'make no noise, until they attack'
    - '(?:{assumed}, )?<surprising> <surprise>(?:, due to {flavor}|; set ambushes)?'
    - '<surprising> <surprise>,? {assumed}(?:, due to {flavor})?'
    - '(?:after|when|once) [a-z ]{3,40}, <surprising> <surprise>,? {assumed}'
    - '(?:because of|due to) <its> {flavor},? <surprising> <surprise>'
    - '<they>(?:(?:will )?always (?:acts?|attacks?|strikes?) last(?: in (?:any given|a|the|each) round)?|always loses? (?:the )?initiative|never (?:has|have|wins?) (?:the )?initiative){acts_last=}'
    - 'initiative: always loses?(?: \(no roll\))?{acts_last=}'
    - '<they>(?:never (?:fails?|checks?) (?:a )?morale(?: checks?)?(?:, and thus always fights? until destroyed)?|always fights? to the death){morale=12}'
    - '(?:(?:though )?{flavor} when first encountered, )?once (?:combat begins|engaged),? <they>(?:will )?fights? to the death{morale=12}{in_melee=}'
    - '(?:appear \d+<ft> from actual location: )?attackers (?:suffer|take|are at) (?:a penalty of )?-{hard_to_hit}(?: penalty)? (?:to[ -]hit|on attack rolls)'
    - '<they>(?:(?:gains?|has|have|receives?) (?:an? )?)?\+{all_saves}(?: bonus)? (?:to|on) all (?:saves|saving throws)'
    - 'if killed: returns to (?:the |its )?plane of [a-z]+'
    - '(?:though {flavor}, )?<they>(?:is|are) not undead(?: and cannot be turned)?'
    - '(?:{flavor} so (?:swiftly|quickly|fast) that )?<they>(?:(?:is|are) able to|can) (?:bite|attack|strike) twice (?:per|a|each) round{attacks_twice=}'
    - '(?:due to <its> {flavor} (?=they |it ))?<they>(?:always )?(?:receives?|gains?|ha(?:s|ve)) an? \+{number}(?: bonus)? to damage(?: done)? with melee weapons{in_damage=}'
    - '<they>(?:employs? direct attacks in combat|attacks?|fights?),? (?:typically |usually )?(?:using|with) (?:(?:an?|large|huge|or|clubs?|axes?|spears?|swords?|pole arms?),? )+(?:generally )?(?:causing|doing) {dice} (?:points of )?damage{as_printed=}'
    - 'if (?:normal|ordinary) weapons are (?:employed|used), {self} has an? \+\d bonus to damage(?: due to strength)?{other_arms=}'
    - 'if {self} fights (?:bare-handed|unarmed), <it> does \dd\d+ (?:points of )?(?:subduing )?damage(?: per hit)?{other_arms=}'
    - '{self} spins? (?:(?:strong|sticky|nearly invisible),? )*webs(?:,? (?:or )?(?:usually |sometimes )?(?:across|between) [a-z ]{3,40}?)*; those who (?:stumble|walk) into these webs become stuck(?:, and must roll to escape(?: just as if opening a door)?)?{webs=}'
    - 'any (?:character|creature) stuck in such a web cannot (?:effectively )?cast spells or use a weapon{webs=}'
    - 'as <they>are mindless, no form of mind reading is of any use against them'
    - '(?:when (?:it is|they are) )?(?:exposed to|in) (?:full |bright )?(?:daylight|sunlight)(?: or the effect of continual light)?,? <they>(?:suffers?|takes?) an? (?:penalty of -{light_sensitivity}|-{light_sensitivity} penalty) (?:to[ -]hit|(?:to|on) (?:all )?attack rolls)'
    - 'a successful hit with both (?:paws|claws) indicates a hug(?: attack)? for additional damage(?: \(as given (?:above|for each [a-z ]+)\))?{hugs=}'
    - '<they>(?:(?:can|may|is able to|are able to) )?(?:attacks?|bites?|strikes?) (?:up to |as many as )?(?:two|three|four) (?:different )?adjacent (?:opponents|foes)(?: in this way)?'
    - '(?:{self} (?:suffers?|has|have|takes?) )?(?:an? )?(?:attack penalty of -{light_sensitivity}|-{light_sensitivity}(?: penalty)? (?:to[ -]hit|(?:to|on) (?:all )?attack rolls)) (?:when )?in (?:full |bright )?(?:daylight|sunlight|light)(?: or within the radius of (?:a spell causing magical light|light spells))?'
    - '(?:(?:{self} )?(?:is|are) able to|{self} can) (?:move and )?(?:attack|fight on) for 1 round after losing all (?:<its> )?hit points{dies_hard=}'
    - 'if (?:a victim is hit by both (?:paws|claws)|both (?:paws|claws) hit(?: the same (?:victim|target))?)(?: in (?:the same|one|1) round)?, {self} hugs(?: (?:the|its) victim)? for (?:an (?:extra|additional) )?{rend} (?:automatic |points of )?damage'
    - '(?:attack relentlessly, once they are engaged|fearless once) in melee \(morale 12\){morale=12}{in_melee=}'
    - '(?:regeneration: )?(?:(?:a damaged )?{self} )?(?:regenerates?|(?:re)?gains?|heals?|regeneration:?) \(?{regeneration} ?(?:hit points?|hp|points?)(?: of damage)? ?(?:(?:per|a|each|every|/) ?(?:melee )?round|at the start of each round)\)?(?:, as long as it is alive|,? except (?:for |damage from |from )?{stopped_by}(?: damage)?)?'
    - 'regeneration: {regeneration} ?(?:hit points?|hp) ?(?:per|a|each|/) ?round'
    - '(?:damage from )?{stopped_by}(?: damage)? (?:cannot|can''t) be regenerated'
    - '<they>(?:cannot|can''t|do not|does not) regenerate (?:damage from )?{stopped_by}(?: damage)?'
    - '{stopped_by}: (?:cannot|can''t) regenerate damage from (?:it|this source|these sources)'
    - '(?:to kill {self} (?:for good|permanently), it must be burn(?:ed|t)|{self} can only be killed by (?:burning|fire)){stopped_by=fire}{rises=}'
  old aura: >-
    (?:all|any) (?:non-{type}-resistant )?creatures? within {within}<ft>(?: of {self})?(?: (?:that|who) (?:is|are) not {type}-resistant)? (?:suffers?|takes?) <harm> (?:per|each) round(?: from the {type})?
  old backlash:
    - '(?:if|when) (?:one|{self}) is (?:hit|struck)(?: in (?:combat|melee))?, {flavor} (?:spurts|sprays|splashes)(?: out, (?:spraying|splashing))? (?:the|its) attacker for <harm>'
    - '(?:an? )?<old save> (?:is allowed to avoid|avoids) the (?:[a-z]+ )?(?:spray|splash)'
  # Words in place of a figure of armor class.
  old armor:
    - 'immune to (?:normal|non-?magical) weapons{magic=}'
    - 'immune to (?:all weapons|(?:normal )?weapons, (?:including|even) (?:most {most=})?magic(?:al)? (?:types|ones|weapons)){all_weapons=}'
  old hold:
    - '(?:when|if|upon|on) a (?:successful )?(?:bite )?(?:attack|hit)(?: is successful| succeeds)?, {self} (?:wraps|coils|attaches)[a-z ]{0,50}, (?:inflicting|doing|causing|dealing) {dice} (?:automatic )?damage (?:immediately and )?(?:per|each|on each subsequent) round'
  old hanging on:
    - 'after biting (?:an opponent|a victim), {self} can hold on, (?:doing|inflicting) {dice} (?:points of )?damage automatically (?:each|every) round,? until killed(?: or until the victim spends an attack breaking free(?: \(which requires a <old save>(?:, adjusted by the character''s strength bonus)?\))?{breaks_free=})?'
    - '{self} can maintain a hold in the same way (?:that|as) {other} do'
  old morale: >-
    (?:{self} (?:is|are) able to (?:sense|smell) blood(?: in the water)?(?: just as [a-z]+ do)?, and )?once they (?:smell|taste)(?: or taste)? blood(?: in the water)?, their morale rises to the parenthesi[sz]ed figure{second_morale=}
  old swallow:
    - 'on a natural {number}(?: or 20)? attack roll'
    - '{swallow} damage per round'
    - 'a natural {number} attack roll indicates a halfling-sized \(or smaller\) victim is swallowed{up_to_size=small}'
    - 'inside the [a-z]+''s belly: suffer {swallow} damage per round \(until {self} dies\); may attack with (?:a dagger|sharp weapons) at -4 to hit; body digested in 6 turns after death'
