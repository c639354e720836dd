"""Every worked value of the Action Times rules, read from the log of a real fight."""

import pytest
from arena import JAB, brawl, duel, many, play


def shot(weapon, **archer):
    return {"weapons": [weapon], "orders": [{"do": "attack"}], **archer}


def time_to_strike(weapon, rules=None, **attacker):
    return play(duel(shot(weapon, **attacker), rules=rules)).ticks("attack")[0]


def lengths(log, actor="a"):
    return [(name, ticks) for name, _, ticks in log.phases(actor)]


def jab_on(tick, damage=1):
    """An enemy whose spell, of 1 tick, lands on `a` on this tick."""
    wait = [{"do": "wait", "ticks": tick - 15}] if tick > 15 else []
    spell = JAB | {"damage": damage}
    return {"spells": [spell], "orders": [*wait, {"do": "cast", "target": "a"}]}


def after(ticks, member):
    return member | {"orders": [{"do": "wait", "ticks": ticks}, *member["orders"]]}


ALWAYS = {"interruption": "always"}


@pytest.mark.parametrize("rating", [0, 3, 5])
def test_bows_and_crossbows_take_their_steps(rating):
    def steps(base):
        weapon = {"base": base, "str_rating": rating, "weight": 1}
        return lengths(play(duel(shot(weapon))))

    fit = [("draw", 10), ("nock", 5)]
    assert steps("longbow") == [*fit, ("pull", 20 + rating), ("aim", 10)]
    assert steps("shortbow") == [*fit, ("pull", 10 + rating), ("aim", 10)]
    assert steps("light-crossbow") == [("span", 5 + 5 * rating), *fit, ("aim", 5)]
    assert steps("heavy-crossbow") == [("span", 15 + 10 * rating), *fit, ("aim", 5)]


@pytest.mark.parametrize(
    ("weapon", "ticks"),
    [
        ("dagger", 10),
        ("unarmed", 10),
        ("bite", 10),
        ("slam", 20),
        ("longsword", 16),
        ("greatsword", 22),
        ("greataxe", 23),
        ({"base": "greatsword", "weight": 64}, 41),
        ("shortbow", 35),
        ("longbow", 45),
        ("light-crossbow", 26),
        ("heavy-crossbow", 37),
    ],
)
def test_weight_adds_to_the_base_time(weapon, ticks):
    assert time_to_strike(weapon) == ticks


@pytest.mark.parametrize("rating", [0, 2])
def test_the_stated_crossbow_totals_are_an_option(rating):
    stated = {"crossbow_time": "stated"}
    light, heavy = (
        {"base": base, "str_rating": rating, "weight": 1}
        for base in ("light-crossbow", "heavy-crossbow")
    )
    assert time_to_strike(light, stated) == 20 + 5 * rating
    assert time_to_strike(heavy, stated) == 30 + 10 * rating
    assert bool(play(duel(shot(light), rules=stated)).of("phase", phase="span")) == bool(rating)


@pytest.mark.parametrize(
    ("weapon", "strength", "dex", "ticks"),
    [
        ("dagger", 10, 20, 9),
        ("dagger", 10, 19, 10),
        ("dagger", 40, 10, 10),
        ("dagger", 10, 300, 1),
        ("bite", 40, 10, 10),
        ("slam", 40, 10, 20),
        ("longsword", 20, 10, 15),
        ("longsword", 20, 20, 14),
        ("longsword", 200, 10, 11),
        ("greatsword", 200, 10, 12),
        ("longbow", 40, 20, 44),
        ("longsword", 10, 20, 15),
        ("greatsword", 10, 20, 22),
        ("greatsword", 12, 20, 21),
        ("greataxe", 12, 20, 23),
        ("greataxe", 14, 20, 22),
    ],
)
def test_dex_and_strength_shorten_an_attack(weapon, strength, dex, ticks):
    assert time_to_strike(weapon, str=strength, dex=dex) == ticks


@pytest.mark.parametrize(
    ("weapon", "strength", "bonus"),
    [
        ("greatsword", 10, -2),
        ("greatsword", 12, 1),
        ("greataxe", 12, -1),
        ("greataxe", 14, 2),
        ("dagger", 8, -1),
        ({"base": "longbow", "str_rating": 3}, 14, -2),
        ({"base": "longbow", "str_rating": 3}, 16, 0),
    ],
)
def test_too_weak_is_minus_two_to_hit(weapon, strength, bonus):
    log = play(duel(shot(weapon, str=strength, base_attack=0)))
    assert log.of("attack")[0]["bonus"] == bonus


@pytest.mark.parametrize(("strength", "rating", "extra"), [(18, 2, 2), (12, 3, 1), (18, 0, 0)])
def test_a_bow_adds_strength_up_to_its_rating(strength, rating, extra):
    bow = {"base": "longbow", "dice": 10, "str_rating": rating, "crit": "none"}
    assert play(duel(shot(bow, str=strength))).of("damage")[0]["amount"] == 10 + extra


@pytest.mark.parametrize(
    ("spell", "caster", "rules", "ticks"),
    [
        ({"level": 0}, {}, {}, 15),
        ({"level": 3}, {}, {}, 45),
        ({"level": 3, "metamagic": True}, {}, {}, 60),
        ({"level": 1, "quickened": True}, {}, {}, 13),
        ({"level": 3, "quickened": True}, {}, {}, 23),
        ({"level": 3}, {"int": 30}, {}, 45),
        ({"level": 0}, {"int": 30}, {"casting_stat_reduction": True}, 13),
        ({"level": 3}, {"int": 30}, {"casting_stat_reduction": True}, 37),
    ],
)
def test_casting_times(spell, caster, rules, ticks):
    mage = {"spells": [JAB | spell], "orders": [{"do": "cast"}], **caster}
    assert play(duel(mage, rules=rules)).ticks("cast") == [ticks]


@pytest.mark.parametrize(
    ("order", "ticks"),
    [
        ({"do": "swift"}, 5),
        ({"do": "move-action"}, 10),
        ({"do": "standard"}, 15),
        ({"do": "full-round"}, 30),
        ({"do": "one-round"}, 60),
        ({"do": "draw", "with": "dagger"}, 10),
        ({"do": "use", "with": "potion-of-healing"}, 15),
        ({"do": "defend"}, 15),
    ],
)
def test_other_actions(order, ticks):
    sheet = {"weapons": ["longsword", "dagger"], "items": "potion-of-healing"}
    log = play(duel(sheet | {"orders": [order, {"do": "swift"}]}))
    assert log.ticks("action") == [0, ticks]


@pytest.mark.parametrize(
    ("bow", "rating", "armor", "pierced"),
    [
        ("shortbow", 3, 3, True),
        ("shortbow", 3, 4, False),
        ("light-crossbow", 3, 3, True),
        ("light-crossbow", 3, 4, False),
        ("longbow", 5, 10, True),
        ("longbow", 5, 11, False),
        ("heavy-crossbow", 5, 10, True),
        ("heavy-crossbow", 5, 11, False),
    ],
)
def test_a_strong_bow_makes_a_touch_attack(bow, rating, armor, pierced):
    archer = shot({"base": bow, "str_rating": rating})
    worn = {"ac": None, "armor": {"bonus": armor}, "natural_armor": 1, "shield": 2, "dex": 12}
    hide = {"ac": None, "natural_armor": armor}
    printed = {"ac": 12 + armor, "touch_ac": 12}
    for target, ac, touch_ac in [
        (worn, 14 + armor, 11),
        (hide, 10 + armor, 10),
        (printed, 12 + armor, 12),
    ]:
        attack = play(duel(archer, target)).of("attack")[0]
        assert (attack["touch"], attack["ac"]) == (pierced, touch_ac if pierced else ac)


def test_a_printed_ac_with_no_armor_loses_nothing():
    archer = shot({"base": "longbow", "str_rating": 9})
    assert play(duel(archer, {"ac": 18, "shield": 2})).of("attack")[0]["ac"] == 18


@pytest.mark.parametrize(("rating", "damage"), [(2, 4), (3, 10)])
def test_armor_as_damage_reduction(rating, damage):
    archer = shot(
        {"base": "longbow", "str_rating": rating, "damage": 10, "crit": "none"}, attack_bonus=20
    )
    log = play(duel(archer, {"ac": None, "armor": "chainmail"}, rules={"armor_as_dr": True}))
    assert log.of("attack")[0]["ac"] == 10
    assert log.of("damage")[0]["amount"] == damage


def test_defending_stops_blows_but_not_arrows():
    guard = {"ac": 10, "orders": [{"do": "defend", "repeat": 4}]}
    assert play(duel(shot("dagger"), guard)).of("attack")[0]["ac"] == 14
    assert play(duel(shot("longbow"), guard)).of("attack")[0]["ac"] == 10


def walker(gait, **member):
    order = {"do": "move", "to": [-150, 0], "gait": gait}
    return member | {"orders": [order]}


@pytest.mark.parametrize(
    ("speed", "gait", "in_ten", "in_five"),
    [
        (20, "walk", 5, 0),
        (20, "jog", 10, 5),
        (20, "sprint", 20, 10),
        (30, "walk", 5, 0),
        (30, "jog", 15, 5),
        (30, "sprint", 30, 15),
        (5, "walk", 5, 0),
    ],
)
def test_feet_moved_in_a_second_and_in_half_of_one(speed, gait, in_ten, in_five):
    steps = play(duel(walker(gait, speed=speed))).ticks("move")
    assert [5 * sum(tick <= limit for tick in steps) for limit in (10, 5)] == [in_ten, in_five]


def test_steps_are_timed_from_the_start_of_the_move():
    assert play(duel(walker("sprint"))).ticks("move")[:7] == [2, 4, 5, 7, 9, 10, 12]
    assert play(duel(walker("sprint", speed=100))).ticks("move")[:4] == [1, 1, 2, 2]


def test_a_move_cut_short_keeps_its_ground():
    orders = [{"do": "move", "to": [-150, 0], "ticks": 5}, {"do": "swift"}]
    log = play(duel({"orders": orders}))
    assert log.of("move")[-1]["x"] == -15
    assert log.ticks("action") == [0, 5]


@pytest.mark.parametrize(
    ("member", "feet"),
    [
        ({}, 20),
        ({"str": 14, "dex": 14}, 30),
        ({"armor": "full-plate"}, 10),
        ({"size": "large"}, 25),
    ],
)
def test_speed_as_a_score(member, feet):
    log = play(duel(walker("sprint", **member), rules={"speed_model": "score"}))
    assert 5 * sum(tick <= 10 for tick in log.ticks("move")) == feet


@pytest.mark.parametrize(
    ("weapon", "hit_on", "phase", "lost", "shot_on"),
    [
        ("longbow", 5, None, 0, 45),
        ("longbow", 12, "nock", 2, 47),
        ("longbow", 20, "pull", 5, 50),
        ("longbow", 40, "aim", 25, 70),
        ("longbow", 35, None, 0, 45),
        ("longbow", 45, None, 0, 45),
        ("heavy-crossbow", 9, "span", 9, 46),
        ("heavy-crossbow", 27, "nock", 2, 39),
        ("heavy-crossbow", 33, "aim", 3, 40),
        ("longsword", 8, None, 0, 16),
    ],
)
def test_a_hit_restarts_the_phase_and_keeps_finished_steps(weapon, hit_on, phase, lost, shot_on):
    log = play(duel(after(20, shot(weapon)), jab_on(20 + hit_on), rules=ALWAYS))
    expected = [("a", "b", phase, lost)] if phase else []
    assert log.of("interrupt").pick("actor", "source", "phase", "ticks_lost") == expected
    assert log.ticks("attack") == [20 + shot_on]


@pytest.mark.parametrize(
    ("weapon", "again"), [("longbow", ["pull", "aim"]), ("light-crossbow", [])]
)
def test_a_hit_breaks_a_hold(weapon, again):
    archer = {
        "weapons": weapon,
        "ready": True,
        "orders": [{"do": "attack", "hold_until": "target.down"}],
    }
    log = play(duel(archer, jab_on(30), rules=ALWAYS))
    assert log.of("interrupt").pick("tick", "phase") == [(30, "hold")]
    assert [name for name, _ in lengths(log)] == ["aim", "hold", *again, "hold"]


def test_a_spanned_crossbow_stays_spanned_after_a_change_of_mind():
    orders = [{"do": "attack", "ticks": 20}, {"do": "attack"}]
    log = play(duel({"weapons": "heavy-crossbow", "orders": orders}))
    assert log.ticks("abort") == [20]
    assert log.ticks("attack") == [20 + 10 + 5 + 7]


def test_a_move_goes_on_through_a_hit():
    log = play(duel(walker("walk"), jab_on(15), rules=ALWAYS))
    assert log.of("damage")
    assert log.ticks("move")[:3] == [10, 20, 30]


FIREBALL = {"spells": [JAB | {"level": 3, "uses": 1}], "orders": [{"do": "cast", "repeat": 2}]}


def test_a_hit_in_mid_cast_loses_the_spell():
    log = play(duel(FIREBALL, jab_on(38), rules=ALWAYS))
    assert log.of("interrupt").pick("tick", "phase", "ticks_lost", "ticks_short") == [
        (38, "cast", 38, 7)
    ]
    assert not log.of("cast", actor="a")
    assert log.of("wasted").pick("cause") == [("none left",)]


def test_interruption_can_be_turned_off():
    assert play(duel(FIREBALL, jab_on(38, 99), rules={"interruption": "never"})).ticks(
        "cast", actor="a"
    ) == [45]


@pytest.mark.parametrize(
    ("victim", "bonus", "dc"),
    [
        (FIREBALL | {"level": 5, "int": 16}, 8, 10 + 7 + 3),
        (shot("longbow", level=4, con=14), 6, 10 + 7),
    ],
)
def test_the_check_to_keep_going(victim, bonus, dc):
    logs = many(duel(victim, jab_on(20, 7), time_limit=30), 300)
    checks = [log.of("check")[0] for log in logs]
    assert {check["dc"] for check in checks} == {dc}
    assert {check["total"] - bonus for check in checks} == set(range(1, 21))
    assert [bool(log.of("interrupt")) for log in logs] == [c["total"] < dc for c in checks]


def test_a_held_arrow_is_loosed_on_the_tick_that_the_cast_begins():
    archer = {
        "weapons": [{"base": "longbow", "str_rating": 3}],
        "ready": True,
        "orders": [{"do": "attack", "target": "b", "hold_until": "target.casting"}],
    }
    log = play(duel(archer, after(77, FIREBALL), rules=ALWAYS))
    assert log.phases() == [("aim", 0, 10), ("hold", 10, None)]
    assert log.ticks("attack") == log.ticks("interrupt") == [77]


def test_a_hold_can_wait_for_the_clock():
    order = {"do": "attack", "target": "b", "hold_until": "target.lands_in <= 3"}
    archer = {"weapons": "longbow", "ready": True, "orders": [order]}
    assert play(duel(archer, FIREBALL)).ticks("attack") == [42]


def test_start_jitter():
    logs = many(duel(shot("dagger"), rules={"start_jitter": "1d4"}, time_limit=20), 60)
    assert {log.ticks("action")[0] for log in logs} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("pace", "order", "ends"),
    [
        ("haste", {"do": "attack", "with": "longbow"}, [7, 10, 24, 30]),
        ("slow", {"do": "attack", "with": "longbow"}, [15, 23, 53, 68]),
        ("haste", {"do": "attack", "with": "bite"}, [7]),
        ("haste", {"do": "move", "to": [-15, 0]}, [2, 3, 4]),
        ("slow", {"do": "move", "to": [-15, 0]}, [3, 6, 8]),
        ("haste", {"do": "cast", "with": "jab"}, [15]),
    ],
)
def test_haste_and_slow_scale_all_but_casting(pace, order, ends):
    charm = {"name": "charm", "level": 0, "condition": pace}
    orders = [{"do": "cast", "with": "charm", "target": "me"}, order]
    log = play(duel({"weapons": ["longbow", "bite"], "spells": [charm, JAB], "orders": orders}))
    assert [tick + ticks - 15 for _, tick, ticks in log.phases()[1:]] == ends


def test_criticals_threaten_confirm_and_multiply():
    sword = {"name": "sword", "damage": 5, "crit": "19-20/x3"}
    swings = {"weapons": [sword], "attack_bonus": 0, "orders": [{"do": "attack", "repeat": 4000}]}
    log = play(duel(swings, {"ac": 11}))
    criticals = log.of("attack", critical=True)
    assert {roll for (roll,) in criticals.pick("roll")} == {19, 20}
    assert len(criticals) == len(log.of("damage", amount=15)) == pytest.approx(200, abs=45)
    assert not play(duel(swings, {"ac": 11}), ruleset="count-up").of("attack", critical=True)


def test_attacks_a_round_mean_nothing_here():
    assert len(play(duel(shot("dagger", attacks=3))).of("attack")) == 1


def test_standing_up_and_stabilising():
    trip = {"name": "trip", "level": 0, "condition": "prone"}
    west = {
        "a": {"hp": 1},
        "c": {
            "orders": [
                {"do": "wait", "ticks": 30},
                {"do": "stand"},
                {"do": "stabilize", "target": "a"},
            ]
        },
    }
    orders = [
        {"do": "cast", "with": "jab", "target": "a"},
        {"do": "cast", "with": "trip", "target": "c"},
    ]
    log = play(brawl(west, {"b": {"spells": [JAB, trip], "orders": orders}}))
    assert log.phases("c")[1:] == [("stand", 30, 10), ("stabilize", 40, 15)]
    assert log.ticks("stable") == [55]
    assert not log.of("bleed")


def test_lost_work_is_counted_once():
    enemy = jab_on(30)
    enemy["orders"] += [{"do": "cast", "target": "a"}]
    log = play(duel(shot("longbow", hp=2), enemy, rules=ALWAYS))
    assert log.of("interrupt").pick("tick", "cause", "ticks_lost") == [
        (30, "damage", 15),
        (45, "down", 30),
    ]
