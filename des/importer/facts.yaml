# What the books take as known. All is in lower case. Labels and words are regular expressions; names are exact.

# The labels of each family, under the name that the importer knows them by. `_` is not played.
labels:
  pathfinder:
    initiative: [Init]
    ac: [AC]
    hp: [hp, HP]
    saves: [Fort]
    defenses: [Defensive Abilities]
    dr: [DR]
    immune: [Immune]
    resist: [Resist]
    sr: [SR]
    weaknesses: ['Weakness(?:es)?']
    aura: [Aura]
    speed: [Speed, Spd]
    melee: [Melee]
    ranged: [Ranged]
    reach: [Reach]
    attacks: ['Special Attacks?']
    spells: ['(?:[A-Z][a-z]+ ){0,2}(?:Spell-[Ll]ike Abilit(?:y|ies)|Spells Known|Spells Prepared|Extracts Prepared)']
    scores: ['Str(?= [\d-])']
    base_attack: [Base Atk]
    cmb: [CMB]
    cmd: [CMD]
    qualities: [SQ]
    gear: [Combat Gear]
    feats: [Feats]
    _: [XP, Senses, Perception, Space, Skills, 'Racial Modifiers?', 'Languages?', Environment,
        'Organi[sz]ation', Treasure, Gear, Other Gear, Source, 'Defen[cs]es?$', 'Offen[cs]e$', Statistics$, Ecology$, Tactics$,
        Before Combat, During Combat, Morale, Base Statistics, 'Domains?', Bloodline, Opposition Schools]
  third:
    hd: [Hit Dice]
    initiative: [Initiative]
    speed: [Speed]
    ac: ['Armou?r Class', AC]
    attack: ['Attacks?']
    full_attack: [Full Attack]
    reach: ['(?:Space|Face)/Reach']
    attacks: [Special Attacks]
    qualities: [Special Qualities]
    saves: [Saves]
    scores: [Abilities]
    base_attack: [Base Attack/Grapple]
    feats: [Feats]
    _: [Skills, Environment, Climate/Terrain, 'Organi[sz]ation', Challenge Rating, Treasure,
        Alignment, Advancement, Level Adjustment]
  fifth:
    initiative: [Initiative]
    ac: ['Armou?r Class', AC]
    hp: [Hit Points, HP]
    speed: [Speed]
    scores: ['Str(?=\s|$)', Mod\sSave, Ability\sScore]
    saves: [Saving Throws?, Saves]
    vulnerable: ['(?:Damage )?Vulnerabilit(?:y|ies)']
    resist: ['(?:Damage )?Resistances?']
    immune: ['(?:Damage |Condition )?Immunit(?:y|ies)']
    challenge: ['Challenge(?: Rating)?', CR]
    _: [Skills, Senses, 'Languages?', Gear, Proficiency Bonus]
  old-school:
    ac: ['Armou?r Class', AC, AAC]
    hd: ['Hit Dic?e', HD]
    hp: [Hit Points, hp]
    attacks: ['(?:No\.?|Number|#) ?(?:of )?Attacks?', '# ?ATT?', 'Attacks?', Att, Atk, AT]
    damage: ['Damage ?(?:/|per) ?Attack', Damage, Dmg, Dam, Dm, 'D(?= )']
    thac0: ['THAC[0O]']
    bonus: [Attack Bonus, AB]
    fly: ['Flying(?=: \d)']
    move: ['Movement(?: Rate)?', Move, MV]
    saves: ['Saving Throws?', 'Saves? As', 'Saves?', SV]
    morale: [Morale, ML]
    special: ['Special Attacks?', 'Special Defen[cs]es?', 'Special Weakness(?:es)?', Special, SA, SD, SW]
    resistance: [Magic Resistance, MR]
    size: [Size, SZ]
    psionics: [Psionic Ability]
    frequency: [Frequency]
    _: [Alignment, AL, 'X\.?P\.?(?: Value)?', '(?:No\.?|Number|#) ?(?:Appearing|Enc(?:ountered|\.)?)', NA, 'Treasure(?: Type)?', TT,
        Hoard Class, '% in Lair', Lair Probability, Intelligence, Int, Climate/Terrain, 'Organi[sz]ation', Activity Cycle, Diet,
        'Level/X\.?P\.?(?: Value)?', Challenge Level/XP, CL/XP, Attack/Defense Modes]

# What only the blocks of another game print, in any case as it is here. Some would otherwise be misread.
other_games:
  Pathfinder's second edition or Starfinder:
    - '(?i:\bCreature) -?\d{1,2}\n(?:.*\n){0,4}Perception \+\d'
    - '^AC \d+[^;\n]{0,60}[;,] Fort \+\d+[^\n]{0,80}\nHP \d'
    - '\bEAC \d+[;,] KAC \d'
  fourth edition:
    - '\bLevel \d+ (?:Elite |Solo |Minion )?(?:Artillery|Brute|Controller|Lurker|Minion|Skirmisher|Soldier)\b'
    - '\bAC \d+[;,] Fortitude \d+[;,] Reflex \d+'
  13th Age: ['\bPD \d+\b[^.]{0,30}\bMD \d+']
  Shadowdark: ['\bMV (?:double )?(?:near|close|far)\b']
  Dungeon Crawl Classics: ['\bAct \dd\d\d\b']
  GURPS: ['\bST:? \d+\b[^.]{0,60}\bDX:? \d+', '\bDX:? \d+\b[^.]{0,60}\bIQ:? \d+']
  Savage Worlds: ['\bAgility:? d\d+\b.{0,20}\sSmarts:? d\d', '\bParry:? \d+\b.{0,12}\sToughness:? \d']
  Call of Cthulhu or RuneQuest: ['\bSIZ:?\s\d+\b[^.]{0,80}\bPOW:?\s\d', '\bSTR\sCON\sSIZ\b', '(?i:\bSanity Loss):? \d']
  Warhammer: ['\bM\sWS\sBS\sS\sT\b', '\bWS:? \d+\b.{0,4}\bBS:? \d']

# Parts of a page that are no part of a block.
page_furniture: [chapter \d+, page \d+, system reference document, not for resale, permission granted, ©, copyright \d+]
# Words that keep their hyphen when a line breaks at it.
hyphenated: [strength, dexterity, constitution, intelligence, wisdom, charisma, flat, mind, low, non, spell, two, one, half, will, day, constant, magic, all, full, man, human, sure]

types_with_traits: [undead, construct, plant, ooze, elemental, vermin, swarm, dragon]
creature_types: [aberration, animal, beast, celestial, construct, dragon, elemental, fey, fiend, giant, monstrous humanoid,
                 humanoid, magical beast, monstrosity, ooze, outsider, plant, undead, vermin, swarm]
# The words for each type of damage, and for what else a creature can be immune to.
words_for:
  fire: [fire, 'flames?', fiery, heat]
  cold: [cold, frost]
  lightning: [lightning, 'elect(?:ricity|rical|ric|\.)']
  acid: [acid]
  thunder: [sonic, thunder]
  necrotic: [negative energy, necrotic]
  poison: ['poisons?', chlorine, venom, 'gas(?:es)?']
  bludgeoning: [bludgeoning, blunt]
  slashing: [slashing, edged]
  piercing: [piercing]
  force: [force]
  radiant: [radiant]
  psychic: [psychic]
other_immunities:
  mind: ['mind[- ]?affecting', mental]
  asleep: [sleep, unconscious]
  charmed: ['charm(?:ed|s)?']
  held: [hold]
  paralyzed: ['paraly[sz]\w+']
  petrified: ['petrif\w+']
  stunned: ['stun\w*']
  frightened: [fear, frightened]
  blinded: ['blind(?:ed|ness)']
  confused: [confusion]
  fatigued: [fatigue, exhaustion]
  criticals: ['critical hits?', precision]
  poisoned: [poisoned]
  grappled: ['grappled?']
  restrained: [restrained]
  prone: [prone, trip]
  nauseated: [nausea]
  weapons: [weapon damage]
  drain: [energy drain, ability drain]
  death: [death]
  flanking: [flanking]
# Nothing in a fight brings these, so to be immune to them changes nothing.
idle_immunities: ['diseases?', deaf\w+, polymorph, 'mind[- ]?reading', 'phantasms?', 'patterns?', 'illusions?', scrying, aging, nonlethal, 'yellow mou?ld']
incorporeal: [weapons unless magic, criticals, grappled, trip]
old_school_undead: [mind, poison, asleep, charmed, held]

conditions:
  paralyzed: ['paraly[sz]\w+']
  petrified: ['petrif\w+', 'turn(?:s|ed|ing)? (?:\w+ ){0,2}(?:in)?to stone']
  asleep: ['unconscious(?:ness)?', 'a?sleep']
  stunned: ['stun(?:s|ned|ning)?']
  dazed: [dazed]
  staggered: [staggered]
  restrained: [restrained]
  entangled: ['entangle[sd]?']
  blinded: ['blind(?:s|ed|ness)?']
  poisoned: [poisoned]
  sickened: [sickened]
  nauseated: [nauseated]
  shaken: [shaken]
  frightened: [frightened, panicked, 'flee in (?:fear|terror|panic)']
  confused: [confused, confusion]
  charmed: ['charm(?:s|ed)?']
  slow: [slowed, 'slow(?= breath)']
  fatigued: [fatigued]
  prone: [prone]
  weakened: ['disadvantage on strength-based attack rolls(?:, strength checks, and strength saving throws)?']

# The nearest that a game has to a condition that it lacks.
conditions_played_as:
  5e: {panicked: frightened}
  old-school: {panicked: frightened, unconscious: paralyzed}

# In any other game, a block that says `for 3 turns` means rounds.
games_with_long_turns: [old-school]

# The words of a list that name nothing in it.
list_fillers: [and, or, the, 'an?', all, any, of, to, from, by, most, as well as, such, as, 'e\.g', also, damage, 'attacks?', 'effects?',
               'spells?', 'magics?', 'weapons?', based, 'types?', 'forms?', 'kinds?', that affect living creatures, including, both, etc]

# Where those words do change a list: `fire spells`, `piercing from magic weapons`, `magic fire`, `cold and spells`.
list_qualifiers:
  - '\b(?:fire|cold|lightning|acid|poison|electrical|electricity)(?:[- ]based)? (?:spells?|magic|weapons?)\b'
  - '\b(?:from|by) (?:all |any )?(?:spells?|magics?)\b'
  - '\bmagic (?:fire|cold|lightning|acid|poison|weapons?|attacks?|damage)\b'
  - '(?:^|, |\band |\bor )(?:all |any |most )?(?:spells?|magics?|weapons?|attacks|damage)(?=$|,| and | or )'

# Words that limit or change a rule. A template's free words, such as a creature's name, have none of them.
qualifiers: [if, when, whenever, while, unless, until, only, not, 'no', never, can, cannot, "can't", may, must, might, that, which, who, but,
             except, or, then, also, instead, once, twice, after, before, during, at, within, with, without, in, 'on', against, by, other,
             each, every, half, 'takes?', damage, 'saves?', is, are, has, have, sometimes, usually, often, rarely, some, few, many, young,
             older, 'males?', 'females?', 'leaders?', elder, nearby, adjacent, wounded, bloodied, 'riders?']

# A sentence of description may be a rule if it has one of these words, a condition or a number.
rule_words: ['sav(?:e|es|ing)', 'damag\w+', 'immun\w+', '(?:un)?harm\w*', '(?:un)?affect\w*', 'effects?', 'penalt\w+', bonus, 'regenerat\w+',
             'surpris\w+', undead, 'casts?', 'spells?', 'magic\w*', at will, 'invisib\w+', initiative, 'swallow\w*', 'drain\w*', 'hits?',
             'teleport\w*', 'rounds?', 'turn(?:s|ed)?', 'attack\w*', 'strik(?:e|es|ing)', struck, 'automatic\w*', 'weapons?', 'armou?r', 'shields?',
             'poison\w*', 'venom\w*', 'victims?', 'targets?', 'opponents?', 'foes?', 'enem(?:y|ies)', 'bit(?:e|es|ing|ten)', 'stings?', stung,
             'touch\w*', gaze, 'breath\w*', 'kill\w*', 'slay\w*', slain, 'd(?:ie|ies|eath|ead)', 'wound\w*', 'heal\w*', 'hurts?', morale,
             'fle(?:e|es|eing)', 'fight\w*', combat, melee, battle, 'missiles?', 'arrows?', 'blows?', 'summon\w*', 'curs\w+', 'grab\w*',
             'holds?', 'knock\w*', 'drag(?:s|ged|ging)?', 'hurls?', 'throws?', 'spits?', 'explod\w+', 'burn\w*', 'flames?', 'destroy\w*', 'rusts?', 'dissolv\w+',
             'resist\w*', 'vulnerab\w+', silver, 'clerics?', anyone, whoever, those who, 'characters?', must, cannot, "can't", unable,
             twice, double, half, chance, 'rolls?', 'charg\w+', 'splits?', 'levels?', 'reflect\w*', 'fear\w*', 'acts?',
             per day, 'instant\w*', 'ethereal\w*', 'incorporeal', 'gaseous', 'illusions?', '(?:same|all the) (?:special )?(?:powers|abilit(?:y|ies))']
# Numbers and words that only look like those of a rule.
measurements:
  - '\d[\d,./ ¼½¾-]*(?:''? ?to [\d,./ ¼½¾]+)?(?:feet|foot|ft\.?|inches|''|")(?: or (?:more|so))?[ -](?:long|tall|high|wide|thick|across|in (?:length|height|width|diameter)|at the shoulder)'
  - '\b(?:(?:wing|leg)-?spans?|length|height|stands?|averag\w+|reach(?:es|ing))(?: \([^()]*\))?(?: of| is| from| about| around| roughly| just| up to| an average)* \d[\d,./ ¼½¾-]*(?:''? ?to [\d,./ ¼½¾]+)?(?:feet|foot|inches|'')'
  - '\bbetween [\d/]+ and(?= [\d/]+ (?:feet|inches) (?:long|tall))|\b\d+ times (?:its|their|the [a-z'']+) (?:own )?(?:size|weight)'
  - '\d[\d,./ -]*(?:(?:to|and) [\d,]+ )?(?:pounds|lbs?|tons|years|miles|gp|sp|gold)\b'
idioms: ['save (?:that|for)', in turn, 'turn on (?:their |its )?(?:trainers|masters)', confused with, must eat, 'those who (?:can|choose)',
         'holds? (?:its|their) breath(?:[a-z (]{0,40}up to (?:a full|\w+) turns?)?',
         'breathes? (?:air|water)', 'round(?= (?:ears|eyes|heads?|body|bodies))', 'half-(?:elf|elves|orcs?|human)', 'cold-blooded', tough to kill, 'cannot (?:actually )?(?:speak|talk|swim|carry on a conversation)', 'sees? fit',
         'no penalty to armou?r class when attacked from behind', 'no bonus (?:is \w+ )?for attacking (?:it|them) from behind']
# Matters outside the fight. A sentence is on one if it has a word under `about`, and none under `unless`. It is then lore if
# each number and word of a rule in it is under `excuses`, for this topic or for another that it is on.
topics:
  habits:
    about: ['prefer\w*', 'tends?', 'favou?r\w*', usually, generally, typically, often, rarely, seldom, sometimes, prone to, known to,
            'aggressive\w*', shy, skittish, cowardly, 'feroci\w+', 'fierce\w*', fearsome, 'temper\w*', hatred, hates?, 'discipline\w*',
            'predator\w*', prey, 'hunt\w*', 'carnivor\w+', 'omnivor\w+', 'scaveng\w+', 'defends?', 'ambush\w*', 'pursues?', 'provoked',
            'temptation', 'likely', 'adventurers', 'eats?', 'to feed', 'for (?:a|the) kill', 'attacks? by \w+ing', 'habitat']
    excuses: ['attack\w*', 'fight\w*', 'kill\w*', 'fle(?:e|es|eing)', combat, battle, 'foes?', 'enem(?:y|ies)', 'opponents?', 'characters?',
              'bit(?:e|es|ing)', 'fear\w*', 'wounds?', prone, vulnerable, '(?:drag|surpris)(?:ging|ed)']
    unless: &binding [always, never, only, first, last, every, each, until, again, 'instant\w*', 'immediate\w*', at once, outright, to the death,
                      twice, extra, additional, 'single (?:blow|bite|hit|touch|strike)', even when]
  looks:
    about: ['colou?r\w*', 'resembl\w+', 'looks? (?:much )?like', skin, scales, hair, fur, feathers, eyes, wingspan]
    excuses: [silver, 'flames?', 'armou?red']
    unless: *binding
  # With no figure, these say only how it goes about a surprise that a rule elsewhere gives it.
  ambushes:
    about: ['ambush\w*', 'drop(?:s|ping)? on']
    excuses: ['surpris\w+', 'attack\w*', 'victims?']
    unless: *binding
  # The second figure of `Morale: 5 (7)`, which is noted as a guess.
  morale in brackets:
    about: ['parenthesi[sz]ed (?:morale|figure)', 'second (?:listed )?morale']
    excuses: [morale, 'fle(?:e|es|eing)']
    unless: ['rises?', 'falls?', 'drops?', once, when, after]
  origins:
    about: ['(?:created|made|built) from', 'comes? from', 'native to', 'speaks?', 'languages?']
    excuses: [dead, 'flames?']
    unless: *binding
  equipment:
    about: ['wear(?:s|ing)?', equipped with, 'carr(?:y|ies)', 'utili[sz]es?', 'favou?rs?', 'arm themselves']
    excuses: ['weapons?', 'armou?r', 'shields?', battle, combat]
    unless: ['cannot(?! swim)', 'no', not, only, never, double, twice]
  senses:
    about: [darkvision, infravision, sonar, 'senses?', 'sensitive', 'detects?', 'tracks?', 'hear']
    excuses: ['\d+%?']
    unless: &harm ['within \d+.{0,12} (?:are|is|must)', 'loses?', 'suffers?']
  treasure:
    about: [treasure, hoard, gp, '\d+gp', xp, 'nuggets', 'pelts?', ivory, worth]
    excuses: ['\d[\dd,%/-]*', chance, silver, 'magic(?:al)?']
    unless: *harm
  numbers met:
    about: ['groups? of', 'packs? of', 'herds? of', 'number appearing', 'farms?', 'clans? of']
    excuses: ['\d[\dd,%-]*']
    unless: ['calls?', per day, 'within', 'loses?', 'suffers?']
  travel:
    about: ['leaps?', 'swim\w*', 'climb\w*', underground, 'light load', 'mounts?', 'train(?:ed|ers?|ing)', 'tamed?']
    excuses: ['\d+']
    unless: [within, 'loses?', 'suffers?', per, each]
  ships:
    about: ['ships?', 'boats?', 'vessels?', 'hull', 'vehicles?']
    excuses: ['\d[\dd,-]*', 'damag\w+', 'rolls?', 'rounds?', half, 'attack\w*', 'effective', hit]
    unless: ['creatures?(?! can|''s hit dice)', 'characters?', crew, sailors, anyone, 'victims?', 'aboard']
  slow diseases:
    about: ['disease', 'fever', 'infect\w+']
    excuses: ['\d[\dd%]*', 'sav(?:e|es|ing)', chance, 'characters?', 'bit(?:e|es|ten)', 'rolls?', 'd(?:ie|ies|eath)', bonus, penalty]
    unless: ['immediate\w*', at once, 'instant\w*', or die]
  hit dice of varieties:
    about: ['variet(?:y|ies)\b.*\d hit dice']
    excuses: ['\d[\d,-]*', hit]
    unless: *harm
  # A tribe's leaders, and a kind's other varieties, are creatures of their own.
  leaders:
    about: ['^(?:one|1) (?:out of|in) every', '^for every \w+ (?!hit|points?|rounds?|turns?|feet)[a-z]+s(?: encountered| present|,| there)',
            '^in (?:\w+ ){0,2}lairs?\b.*\b(?:there|one out of|<title>)', '^(?:in addition, )?(?:a|the|each) lair (?:has|will|contains)',
            '(?:are|is) led by (?:such )?an? (?:\w+ )?(?:<title>|warrior)', '^(?:an?|the|their) (?:\S*\d\S* ){0,2}(?:(?!\w+ of )\w+ )?<title>s?(?![\w-])',
            '(?:as|so) long as the (?:\w+ ){1,2}leads them', '^for xp purposes', 'among the <title>''s bodyguards',
            '^some (?:may be|are) armed with', '^instead of [a-z -]+ weapons, .{1,30} can be armed with']
    excuses: ['.*']
titles: [leader, chieftain, chief, king, queen, shaman, witch, warlock, captain]
# A clause with one of these may limit the rest of its sentence.
limits: [if, when, whenever, while, unless, until, only, not, 'no', never, except, but, or, after, before, during, once, some, few, many, most,
         sometimes, rarely, young, older, elder, 'males?', 'females?', 'leaders?', other, others, those, varieties, in, at, under, near]

# The exact names of abilities that make no difference to a fight: lore, senses, skills and travel.
harmless: [
  keen senses, keen sight, keen smell, keen scent, keen hearing, keen hearing and sight, keen hearing and smell, keen sight and smell,
  blind senses, dragon senses, all-around vision, "devil's sight", ethereal sight, treasure sense, web sense, infravision, darkvision,
  low-light vision, echolocation, scent, blood scent, iron scent, scent metals, smell metal, tremorsense, lifesense, electricity sense,
  see in darkness, true seeing, sense magic, divine awareness, detect gems, detect thoughts, detect invisible creatures, track, tracking,
  improved tracking, woodcraft, amphibious, limited amphibiousness, water breathing, bestow water breathing, hold breath, no breath,
  air form, water form, vortex, read thoughts, water dependency, aquatic, swimming, jet, ink cloud, camouflage, snow camouflage, stone camouflage, underwater camouflage,
  false appearance, blend in with stone, freeze, mimicry, mimic object, sound imitation, sound mimicry, shadowless,
  shadow stealth, spider climb, expert climber, cling, ice walk, snow walk, web walker, earth glide, stone glide, swamp stride,
  woodland stride, invisible passage, icewalking, cloudwalking, burrow, tunneler, standing leap, running leap, flight, compression,
  sprint, speak with beasts and plants, speak with reptiles, speak with sharks, speak with animals, treespeech, telepathy,
  limited telepathy, shark telepathy, telepathic bond, telepathic link, languages, tongues, gifted linguist, wild empathy,
  lycanthropic empathy, spider empathy, vermin empathy, empathy with maidens, stonecunning, trapfinding, trap master, traps, crafty,
  inscrutable, shielded mind, guarded thoughts, labyrinthine recall, wakeful, immutable form, illumination, luminescence,
  glowing nodules, siege monster, double damage against objects, beast of burden, carry loads, carrying capacity, docile, domestic,
  training, taming, mount, mounts, mounted, cavalry, poison use, construction points, oversized weapon, oversized weapons,
  undersized weapons, swordtrained, weapon familiarity, slow and steady, tail spike regrowth, ice shape, move sand, perfect copy,
  treasure, lair treasure, embedded items, hoard, lair, alignment, level and alignment, habitat, ecology, society, description, size,
  arms, weapons, pursuit, ships and crew, havens, wagons, pack animals, mules, castle, gaining xp, xp, eggs, young, ivory, pelts,
  defensive, defend nest, aggressive, man-eaters, rapacious, ravenous, treacherous, tribal, mercenaries, prisoners, fortified camps,
  underwater villages, resurrection vulnerability, hate blink dogs, hate gnomes, hate goblins, hate hippogriffs, hate neanderthals,
  hate flame salamanders, seep, speaking]
# The same, though their texts have numbers: what a printed attack counts already, slow diseases, and a tribe's leaders.
harmless_whatever_the_text: [
  incorporeal movement, illusory appearance, stability,
  brute, heated weapons, heated rock, powerful bite, savage bite, superior two-weapon fighting, multiweapon mastery,
  rock throwing, filth fever, lycanthropy, curse of lycanthropy, diseased, rejuvenation, hellish rejuvenation,
  nightmare haunting, dream haunting, night hag items, heartstone, capsize, rend ship, crush boats, leader, leaders, camp leaders,
  leader and militia, leaders and captains, leaders and commanders, chieftain and bodyguards, guard captain, guard lieutenants,
  caravan guards, fleet commander, guardians, giant companions, variants, gargantuan specimens, sleeping]

# The same, as long as the game plays none of these spells.
harmless_without:
  antimagic susceptibility: [antimagic field, dispel magic]

# The same, of spells.
harmless_spells: [
  arcane eye, arcane lock, beast sense, continual light, detect animals or plants, detect scrying, detect secret doors, erase, esp,
  find the path, find traps, gentle repose, know alignment, locate animals or plants, magic aura, magic mouth, make whole, status,
  soul bind, stone tell, alarm, alter self, animal messenger, arcane mark, augury, clairaudience/clairvoyance, clairvoyance, commune, commune with nature,
  comprehend languages, continual flame, control weather, create food and water, create water, create wine, creation, dancing lights,
  daylight, detect chaos, detect evil, detect evil and good, detect good, detect law, detect magic, detect poison,
  detect poison and disease, detect snares and pits, detect thoughts, detect undead, discern lies, discern location, disguise self,
  divination, dream, druidcraft, endure elements, feather fall, ghost sound, goodberry, hallucinatory terrain, identify, illusory script,
  knock, know direction, legend lore, light, locate creature, locate object, mage hand, major creation, mending, message, minor creation,
  minor illusion, mirage arcana, misdirection, nondetection, open/close, pass without trace, prestidigitation, purify food and drink,
  raise dead, read languages, read magic, remove disease, resurrection, scrying, see invisibility, sending, speak with animals,
  speak with dead, speak with plants, stone shape, thaumaturgy, tongues, tree shape, true seeing, veil, ventriloquism, water breathing,
  water walk, whispering wind, wood shape, zone of truth]
metamagic: [empowered, enlarged, extended, heightened, maximized, quickened, silent, stilled, still, widened]
# Other names of spells, for a catalog that lacks the printed one.
spell_names: {blindness/deafness: blindness, melf's acid arrow: acid-arrow}

# Abilities that are one key of the rules. Its value is `dice` or a `number` from the text, or as given.
traits:
  pathfinder:
    sneak attack: {sneak_attack: dice}
    rend: {rend: dice}
    rake: {rake: dice}
    constrict: {constrict: dice}
    pounce: {pounce: true}
    ferocity: {ferocity: true}
    evasion: {evasion: true}
    uncanny dodge: {uncanny_dodge: true}
    natural invisibility: {unseen: true}
    invisibility: {unseen: true}
    rage: {rage: 2}
    blood rage: {rage: 1}
    blood frenzy: {rage: 1}
    trample: {trample: dice}
    death roll: {death_roll: dice}
    earth mastery: {earth_mastery: true}
    air mastery: {air_mastery: true}
    rock catching: {rock_catching: 15}
    improved rock catching: {rock_catching: 11}
    light sensitivity: {light_sensitivity: 1}
    light blindness: {light_blindness: true, light_sensitivity: 1}
  fifth:
    sneak attack: {sneak_attack: dice}
    martial advantage: {martial_advantage: dice}
    parry: {parry: number}
    relentless: {relentless: number}
    legendary resistance: {legendary_resistance: number}
    pack tactics: {pack_tactics: true}
    evasion: {evasion: true}
    undead fortitude: {undead_fortitude: true}
    blood frenzy: {blood_frenzy: true}
    reckless: {reckless: true}
    invisibility: {unseen: true}
    sunlight sensitivity: {sunlight_sensitivity: true}
    flyby: {flyby: true}
    ambusher: {ambusher: true}
    surprise attack: {surprise_attack: dice}
    magic resistance: {spell_resistance: advantage}

# Pathfinder's feats and class features are played as its game defines them. These tables say only how blocks print them.
# Ways of moving, as in `harmless`.
harmless_feats: [run, fleet, wingover, nimble moves, acrobatic steps]
feats_in_printed_dcs: [spell focus, greater spell focus]
# A feat that does no more than a word in the block's CMB or spells shows.
feats_shown_in: {improved grapple: grapple, improved trip: trip, quicken spell-like ability: quickened,
                 empower spell-like ability: empowered, quicken spell: quickened, empower spell: empowered,
                 maximize spell: maximized, heighten spell: heightened}
# Those that an author may count into the printed attacks.
optional_feats: [power attack, deadly aim, rapid shot, manyshot, point-blank shot, vital strike]
size_modifiers: {fine: 8, diminutive: 4, tiny: 2, small: 1, large: -1, huge: -2, gargantuan: -4, colossal: -8}
classes: [barbarian, bard, cleric, druid, fighter, monk, paladin, ranger, rogue, sorcerer, wizard, adept, aristocrat,
          commoner, expert, warrior]
lists_of_features: [rage power, rage powers, rogue talent, rogue talents]
talents_that_are_feats: [combat trick, finesse rogue, weapon training]
# What may follow a feature's name, in any order. A group is a parameter of the feature, or else a number that is checked.
# A feature that is not here is played only if nothing follows its name.
class_features:
  rage: {prints: ['(?P<daily_rage>\d\d?) rounds(?:/| per )day']}
  smite evil:
    prints: ['(?P<daily_smites>\d)/day', '\+(?P<smite_bonus>\d\d?) attack and ac', '\+(?P<smite_damage>\d\d?) damage']
  lay on hands: {prints: ['(?P<daily_touches>\d\d?)/day', '(?P<touch_dice>\d\d?)d6']}
  channel positive energy:
    feature: channel energy
    prints: &channel ['(?P<channel_uses>\d\d?)/day', '(?P<channel_dice>\d\d?)d6', 'dc (?P<channel_dc>\d\d?)']
  channel negative energy: {prints: *channel}
  stunning fist: {prints: ['(?P<daily_stuns>\d\d?)/day', 'dc (?P<stun_dc>\d\d?)']}
  ki pool: {prints: ['(?P<daily_ki>\d\d?) points?', '(?P<ki_strike>magic)']}
  inspire courage: {prints: ['\+(?P<courage_bonus>\d)']}
  bleeding attack: {prints: ['\+(?P<bleed_damage>\d\d?)']}
  weapon training: {prints: ['[a-z ,-]+ \+\d(?:, [a-z ,-]+ \+\d)*', '\d']}
  divine bond: {prints: ['weapon(?: \+\d)?', '\d/day']}
  courage: {feature: aura of courage, prints: &ten_feet ['10 ft']}
  resolve: {feature: aura of resolve, prints: *ten_feet}
  aura of courage: {prints: *ten_feet}
  aura of resolve: {prints: *ten_feet}
  aura: {feature: aura of good}
  ac bonus: {feature: monk ac bonus, prints: &bonus ['\+?\d\d?']}
  armor training: {prints: *bonus}
  trap sense: {prints: *bonus}
  track: {prints: *bonus}
  bardic knowledge: {prints: *bonus}
  inspire competence: {prints: *bonus}
  fascinate: {prints: ['dc \d\d?']}
  slow fall: {prints: ['\d\d ft']}
  lore master: {prints: ['\d/day']}
  versatile performance: {prints: ['[a-z ,]+']}

# Fifth edition's class features that a block usually prints with a limit.
features_used_once: [action surge, second wind, indomitable, relentless endurance]

# What natural weapons do, where the block does not say.
natural_damage:
  piercing: [bite, gore, horn, tusk, sting, beak]
  slashing: [claw, talon]
  bludgeoning: [slam, hoof, kick, butt, tentacle, wing, pincer, tail, slap, fist]
# Parts and deeds of a body, beside the natural weapons that a scenario knows.
bodily: [blow, attack, strike, bash, swarm, pack, constrict, squeeze, hug, grab, drain, fin, feeler, antennae, beard, paw, mandible, hand]
# Weapons that the catalog lacks, by what sets their timing.
weapon_kinds:
  light: [kukri, knife, dirk, sickle, sap, hatchet, gladius, kama, nunchaku, sai]
  one-handed: [cutlass, sabre, saber, katana, cudgel, scourge, aklys]
  two-handed: [maul, scythe, staff, claymore, mattock]
  pole-arm: [ranseur, guisarme, pike, bardiche, voulge, bill, polearm]
# Old-school attacks that are made from afar, and how far if the block does not say.
missiles: {spike: 60, rock: 100, boulder: 100, spit: 10, spray: 10, quill: 30}

# What an old-school word after an attack means, where the block says no more.
usual_riders:
  poison: {about: poison is save or die, rider: {name: poison, type: poison, save: death, kills: true}}
  paralysis: {about: paralysis lasts 2d4 turns, rider: {name: paralysis, save: paralysis, condition: paralyzed, lasts: 2d4 turns}}
  petrification: {about: a save against paralysis stops petrification, rider: {name: petrification, save: paralysis, condition: petrified}}
  energy drain: {about: energy drain takes one level, rider: {name: energy drain, type: drain, drain: {level: 1}}}

# By hit dice, where 3+1 is 3.5 and 1-1 is 0.75: each row holds from its number up.
thac0:
  basic: {0: 19, 1.5: 18, 2.5: 17, 3.5: 16, 4.5: 15, 5.5: 14, 6.5: 13, 7.5: 12, 9.5: 11, 11.5: 10, 13.5: 9, 15.5: 8, 17.5: 7, 19.5: 6, 21.5: 5}
  advanced: {0: 21, 0.75: 20, 1: 19, 1.5: 18, 2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7}
# The THAC0 of a character by class, where each row holds from its level up.
class_thac0:
  basic:
    fighter: &martial {1: 19, 4: 17, 7: 14, 10: 12, 13: 10}
    dwarf: *martial
    elf: *martial
    halfling: *martial
    cleric: &semi_martial {1: 19, 5: 17, 9: 14, 13: 12}
    thief: *semi_martial
    magic-user: {1: 19, 6: 17, 11: 14}
  advanced:
    fighter: &warrior {1: 20, 3: 18, 5: 16, 7: 14, 9: 12, 11: 10, 13: 8, 15: 6, 17: 4}
    dwarf: *warrior
    elf: *warrior
    halfling: *warrior
    cleric: {1: 20, 4: 18, 7: 16, 10: 14, 13: 12, 16: 10, 19: 9}
    thief: {1: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10}
    magic-user: {1: 21, 6: 19, 11: 16, 16: 13, 21: 11}
ascending_attack_bonus: {0: 0, 0.75: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 10: 9, 12: 10, 14: 11, 16: 12, 20: 13, 24: 14, 28: 15, 32: 16}

# Rolls needed against death, wands, paralysis, breath and spells, by level.
saves:
  basic:
    fighter: {0: 14 15 16 17 18, 1: 12 13 14 15 16, 4: 10 11 12 13 14, 7: 8 9 10 10 12, 10: 6 7 8 8 10, 13: 4 5 6 5 8,
              16: 2 3 4 3 6, 19: 2 2 2 2 4, 22: 2 2 2 2 2}
    cleric: {0: 11 12 14 16 15, 5: 9 10 12 14 12, 9: 6 7 9 11 9, 13: 3 5 7 8 7}
    magic-user: {0: 13 14 13 16 15, 6: 11 12 11 14 12, 11: 8 9 8 11 8}
    thief: {0: 13 14 13 16 15, 5: 12 13 11 14 13, 9: 10 11 9 12 10, 13: 8 9 7 10 8}
    dwarf: &stout {0: 8 9 10 13 12, 4: 6 7 8 10 10, 7: 4 5 6 7 8, 10: 2 3 4 4 6}
    halfling: *stout
    elf: {0: 12 13 13 15 15, 4: 10 11 11 13 12, 7: 8 9 9 10 10, 10: 6 7 8 8 8}
  ascending:
    fighter: {0: 13 14 15 16 18, 1: 12 13 14 15 17, 2: 11 12 14 15 16, 4: 11 11 13 14 15, 6: 10 11 12 14 15, 8: 9 9 12 13 14,
              10: 9 9 11 12 13, 12: 8 8 10 12 13, 14: 7 7 10 11 12, 16: 7 7 9 10 11, 18: 6 6 8 10 11, 20: 5 6 8 9 10}
  advanced:
    fighter: {0: 16 18 17 20 19, 1: 14 16 15 17 17, 3: 13 15 14 16 16, 5: 11 13 12 13 14, 7: 10 12 11 12 13, 9: 8 10 9 9 11,
              11: 7 9 8 8 10, 13: 5 7 6 5 8, 15: 4 6 5 4 7, 17: 3 5 4 4 6}
