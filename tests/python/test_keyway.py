"""Runs against the installed package: see scripts/python.sh."""

import copy
import dataclasses
import doctest
import os
import pickle
import random
import runpy
import shutil
import signal
import threading
from collections import deque
from pathlib import Path
from xml.etree import ElementTree

import keyway
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
schema = runpy.run_path(str(ROOT / "tests/bindings/validate.py"))
SOFTLOCK = keyway.parse("$A.a@.A>", rules="[items]\na = { spent = true }")


def endless_tour():
    loot = np.argwhere(np.random.default_rng(1).random((120, 120)) < 0.05)
    return keyway.Level.from_array(np.zeros((120, 120), bool), start=(0, 0), loot=loot)


def fewest_steps(walls, breaks):
    steps = {(0, 0, breaks): 0}
    queue = deque(steps)
    while queue:
        x, y, left = state = queue.popleft()
        if (y + 1, x + 1) == walls.shape:
            return steps[state]
        for u, v in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= v < walls.shape[0] and 0 <= u < walls.shape[1] and left >= walls[v, u]:
                if (after := (u, v, left - walls[v, u])) not in steps:
                    steps[after] = steps[state] + 1
                    queue.append(after)
    return None


def test_arrays_agree_with_brute_force_and_paths_replay():
    rng = np.random.default_rng(19)
    for _ in range(300):
        walls = (rng.random(rng.integers(1, 9, 2)) < 0.4).astype(int)
        walls[0, 0] = 0
        breaks = int(rng.integers(3))
        level = keyway.Level.from_array(walls)
        route = level.route(breaks=breaks)
        assert route.steps == fewest_steps(walls, breaks)
        play = level.play(breaks=breaks)
        assert all(play.apply(cell) for cell in route.path[1:])
        assert play.won == bool(route)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, ">i4", np.int64, np.float32])
def test_any_numeric_layout_reads_alike(dtype):
    walls = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]], dtype)
    for view in (walls, np.asfortranarray(walls), np.repeat(walls, 2, 1)[:, ::2], walls.tolist()):
        level = keyway.Level.from_array(view)
        assert np.array_equal(level.terrain, walls)
        assert level.route(start=(0, 0), to=np.array([3, 0])).steps == 7


@pytest.mark.parametrize(
    ("walls", "error", "words"),
    [
        (np.zeros(3), ValueError, "shape"),
        (np.zeros((2, 2, 2)), ValueError, "shape"),
        (np.zeros((0, 3)), ValueError, "shape"),
        ([["#"]], TypeError, "numbers"),
        (None, TypeError, "numbers"),
        ([[0, 3]], ValueError, "1,0 is 3"),
        ([[0, 256]], ValueError, "1,0 is 256"),
        ([[0], [-1]], ValueError, "0,1 is -1"),
        ([[0.5]], ValueError, "0,0 is 0.5"),
        ([[np.nan]], ValueError, "0,0 is nan"),
    ],
)
def test_a_wrong_array_is_refused(walls, error, words):
    with pytest.raises(error, match=words):
        keyway.Level.from_array(walls)


@pytest.mark.parametrize(
    ("query", "error", "words"),
    [
        ({"brakes": 1}, TypeError, "no field `brakes`"),
        ({"breaks": 1.5}, TypeError, "breaks must be a whole number"),
        ({"breaks": 2**40}, keyway.QueryError, "from 0 to 2147483647"),
        ({"breaks": -1}, keyway.QueryError, "break"),
        ({"start": (1, 2, 3)}, TypeError, "start must be a cell"),
        ({"start": (99, 0)}, keyway.QueryError, "99,0"),
        ({"to": 5}, TypeError, "to must be a cell"),
        ({"to": []}, keyway.QueryError, "empty"),
        ({"to": "Nowhere"}, keyway.InputError, "Nowhere"),
        ({"collect": "gold"}, keyway.QueryError, "keys, loot, all"),
        ({"keys": 3}, TypeError, "keys must be"),
        ({"blocked": (1, 0)}, TypeError, "a list of cells"),
        ({"timeout": float("nan")}, keyway.QueryError, "0 or more"),
    ],
)
def test_a_wrong_query_is_refused(query, error, words):
    with pytest.raises(error, match=words):
        SOFTLOCK.route(**query)


def test_things_and_costs_come_with_an_array():
    level = keyway.Level.from_array(
        np.zeros((1, 5)),
        start=(1, 0),
        exits=[(4, 0)],
        items={(0, 0): "red"},
        doors={(2, 0): "red"},
        costs=[[1, 1, 1, 2.5, 1]],
    )
    route = level.route()
    assert (route.steps, route.cost) == (5, 6.5)
    assert [event.what for event in route.events] == ["pick-up", "open"]
    assert level.route(keys="red").steps == level.route(keys={"red": 1}).steps == 3
    assert level.distances().costs.tolist() == [[np.inf, np.inf, np.inf, 1, 0]]
    assert level.distances(keys=["red"]).steps.tolist() == [[4, 3, 2, 1, 0]]


def test_bad_text_names_its_place():
    with pytest.raises(keyway.InputError) as caught:
        keyway.parse("@.\n?>")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (2, 1)
    with pytest.raises(FileNotFoundError):
        keyway.load("no-such-level.tmx")


def test_a_softlock_is_found_and_repaired():
    check = SOFTLOCK.check()
    assert not check
    assert repr(check).startswith("<Check softlock findings=")
    assert check.findings[0].path.tolist() == [[4, 0], [3, 0], [2, 0], [1, 0]]
    mended = SOFTLOCK.edited(SOFTLOCK.repair().repairs[0].edits)
    assert pickle.loads(pickle.dumps(mended)).check().status == "ok"


def test_unknown_is_neither_true_nor_false():
    route = endless_tour().route(collect="loot", max_work=1000)
    assert repr(route) == "<Route unknown limit=work>"
    with pytest.raises(ValueError, match="unknown"):
        bool(route)


def test_a_pickled_level_needs_no_file(tmp_path):
    folder = shutil.copytree(EXAMPLES / "tiled", tmp_path / "지도")
    level = keyway.load(folder / "crypt.tmx")
    kept = pickle.dumps(level)
    shutil.rmtree(folder)
    assert pickle.loads(kept).route().json == level.route().json


def test_results_and_plays_pickle():
    route, distances, reach = pickle.loads(
        pickle.dumps([SOFTLOCK.route(), SOFTLOCK.distances(), SOFTLOCK.reach()])
    )
    assert (route.steps, route.path.shape, route.events[0].item) == (5, (6, 2), "a")
    assert (distances.steps[0, 7], reach.loot) == (0, 1)
    play = SOFTLOCK.play()
    play.apply((3, 0))
    other = copy.deepcopy(play)
    assert other.apply((2, 0)) and other.apply(keyway.Move((1, 0)))
    assert (play.held, other.held) == ({"a": 1}, {})
    assert play.can_win() and not other.can_win()


def test_a_path_outlives_its_route():
    path = SOFTLOCK.route().path
    SOFTLOCK.check()
    assert path[-1].tolist() == [7, 0]


def test_notebooks_get_a_picture():
    for thing in (SOFTLOCK, SOFTLOCK.route(), SOFTLOCK.check(), SOFTLOCK.distances()):
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")


def test_many_levels_are_checked_in_order():
    texts = random.Random(1).choices(["@>", "@*>", "@aA>"], k=500)
    checks = keyway.check_all(map(keyway.parse, texts), workers=3)
    assert [check.status == "ok" for check in checks] == ["*" not in text for text in texts]
    with pytest.raises(keyway.QueryError, match=r"levels\[1\]"):
        keyway.check_all([SOFTLOCK, keyway.parse("..>")])


@pytest.mark.skipif(os.name != "posix", reason="it sends itself a signal")
def test_ctrl_c_from_another_thread_stops_a_search():
    """That thread can run only if the search has released the GIL."""
    level = endless_tour()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        level.route(collect="loot")
    assert SOFTLOCK.route().steps == 5


def test_judge_problems():
    assert keyway.judge("boj-2206", "3 6\n010000\n010111\n000110\n") == "12\n"
    cases = "2\n3 4\n****\n.aA$\n****\n0\n3 3\n***\nB$*\n***\n0\n"
    assert keyway.judge("boj-9328", cases) == "1\n0\n"
    levels = keyway.load_all("in", format="boj-9328", files={"in": cases})
    assert [level.reach().json["judge"]["answer"] for level in levels] == [1, 0]
    assert levels[1].reach(keys="b").json["judge"]["answer"] is None


def test_the_manual_is_right(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert doctest.testmod(keyway).failed == 0
    assert doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False).failed == 0
    assert f'version = "{keyway.__version__}"' in (ROOT / "pyproject.toml").read_text()


def test_a_play_is_asked_about_for_another_walker():
    play = keyway.parse("@aA...>").play()
    assert play.apply((1, 0))
    assert not play.route(start=(5, 0), to=play.at)
    assert play.route(start=(5, 0), to=play.at, keys="a").steps == 4
    assert play.distances(to=play.at).steps[0, 5] == 4
    assert play.distances(to=play.at, keys=[]).steps[0, 5] == -1
    assert play.apply((2, 0)) and play.apply((1, 0))
    assert play.route(start=(5, 0), to=play.at).steps == 4
    assert play.distances(start=(5, 0), to=play.at).steps[0, 5] == 4


def test_no_argument_is_ignored():
    level = keyway.parse("@.#$>")
    for question, keywords in (
        (level.distances, {"start": (1, 0)}),
        (level.distances, {"collect": "loot"}),
        (level.play().distances, {"collect": "loot"}),
        (level.reach, {"radius": 1}),
        (level.play().route, {"keys": "z"}),
    ):
        with pytest.raises(keyway.QueryError):
            question(**keywords)
    assert level.check(nearest=True).notes and level.reach(to=(1, 0)).notes
    assert level.play(collect="loot").distances().steps[0, 3] == 1
    assert level.play().route(breaks=1).steps == 4
    assert not level.play(blocked=[(1, 0)]).apply((1, 0))
    assert level.play(extra_costs={(1, 0): 2}).apply((1, 0)).cost == 3
    assert level.play(max_work=0, breaks=1).route().status == "unknown"


@pytest.mark.parametrize("diagonals", ["never", "always"])
def test_maps_are_indexed_by_the_levels_own_cells(diagonals):
    level = keyway.Level.from_array(np.zeros((200, 300)), diagonals=diagonals)
    near = level.distances(to=(250, 150), radius=3)
    assert near.steps.shape == near.costs.shape == level.shape and near.origin == (0, 0)
    assert (near.steps[150, 252], near.costs[148, 250], near.steps[0, 0]) == (2, 2, -1)
    assert level.distances(start="outside").steps[199, 299] == 0
    assert level.reach(start="outside").rounds.shape == level.shape


def test_a_doubt_makes_each_status_unknown():
    level = keyway.parse("@aAA>", rules='items.a = { spent = "undecided" }')
    for question in (level.route, level.reach, level.check, level.can_win, level.repair):
        assert (question().status, question().doubts) == ("unknown", level.doubts)
    assert level.check().assumed == "ok"
    with pytest.raises(ValueError, match="spent = true"):
        bool(level.play().distances())


def test_a_damaged_board_leaves_the_rest_of_its_collection():
    levels = keyway.load_all(Path(__file__).parents[1] / "cli/defaults/typo.sok")
    checks = keyway.check_all(levels)
    assert [check.status for check in checks] == ["ok", "unknown"]
    assert "typo.sok:6:6" in checks[1].svg() and levels[1].svg()


def test_the_turn_loop_prints_what_the_others_do(capsys):
    runpy.run_path(str(EXAMPLES / "turn-loop/loop.py"))
    assert capsys.readouterr().out == (EXAMPLES / "turn-loop/expected.txt").read_text()


def test_answers_and_types_fit_the_schema():
    for file in (*EXAMPLES.glob("faults/*.txt"), *EXAMPLES.glob("[mg]*s/*.txt")):
        level = keyway.load(file)
        answers = level.route(explain=True), level.reach(), level.check(needs=True), level.can_win()
        for answer in (*answers, level.repair(edits=1), level.check(max_work=0)):
            schema["validate"](type(answer).__name__, answer.json)
        schema["validate"]("PlayState", level.play().json)
    fields_of = schema["fields_of"]
    others = {"from", "edits", "only", "engine"}
    assert set(keyway.Query.__annotations__) - {"start"} == fields_of("Query") - others
    for sort, names in (
        (keyway.Event, ["PlayEvent"]),
        (keyway.Finding, ["Finding"]),
        (keyway.Thing, ["Thing", "Unreached"]),
        (keyway.Edit, ["Edit"]),
        (keyway.Repair, ["Repair"]),
    ):
        assert {each.name for each in dataclasses.fields(sort)} <= set().union(
            *map(fields_of, names)
        )


def test_edits_add_things_and_a_play_goes_on_under_them():
    edits = [
        keyway.Edit("add-door", (2, 0), item="a"),
        keyway.Edit("set-cost", (3, 0), cost=4),
        {"what": "add-block", "at": (1, 1)},
        {"what": "add-lever", "at": (0, 1), "flag": "red"},
        keyway.Edit("add-wall", (4, 1)),
    ]
    level = keyway.parse("@a..>\n.....").edited(edits)
    assert [thing.flag for thing in level.things("lever")] == ["red"]
    play = level.play()
    assert play.apply(keyway.Move((0, 1), "lever")) and play.apply((1, 0)) and play.apply((2, 0))
    assert play.apply((3, 0)).cost == 4
    assert (play.opened, play.taken, play.blocks) == ([(2, 0)], [(1, 0)], [(1, 1)])
    assert play.flags == {"red": True}
    play.edit([keyway.Edit("add-door", (2, 0), item="b")])
    assert not pickle.loads(pickle.dumps(play)).apply((2, 0))
    with pytest.raises(TypeError, match="no field `cuont`"):
        play.edit([keyway.Edit("add-rock", (4, 0)), {"what": "add-loot", "at": (0, 0), "cuont": 1}])
    assert play.apply((4, 0)) and play.won


def test_a_level_reads_back_from_its_text():
    text = "@a#.\n*A$>\n"
    assert keyway.parse(text).text() == text


def test_masks_are_indexed_by_row_and_then_column():
    level = keyway.Level.from_array(np.zeros((2, 4)), start=(0, 0), exits=[(3, 0)])
    mask = np.zeros(level.shape, bool)
    mask[0, 2] = True
    assert keyway.cells(mask).tolist() == keyway.cells(np.argwhere(mask)).tolist() == [[2, 0]]
    assert level.route(blocked=mask).steps == level.route(blocked=keyway.cells(mask)).steps == 5
    assert level.route(extra_costs=mask * 0.5).cost == 3.5
    assert level.route(blocked=mask & False, extra_costs=mask * 0).steps == 3
    with pytest.raises(keyway.QueryError, match="shape"):
        level.route(blocked=mask.T)


def test_typed_details():
    assert SOFTLOCK.route().events[1].spent == {"a": 1}
    assert SOFTLOCK.check().findings[0].fatal_step == 3
    assert endless_tour().route(collect="loot", max_work=1000).lower_bound >= 0
    assert "behind door A" in keyway.parse("@A>").route(explain=True).findings[0].message


def test_a_games_own_moves_are_played_by_name():
    level = keyway.load(EXAMPLES / "games/digger.txt")
    play = level.play()
    assert {move.name for move in play.moves()} == {"walk", "dig left", "dig right"}
    assert play.apply(keyway.Move(play.at, name="dig right"))
    assert play.states == {(2, 1): 1}
    assert play.apply((2, 0)) and play.at == (2, 0)
    recorded = {"softlocks": "allowed", "play": level.route().choices}
    assert level.check(expect=recorded).status == "winnable"


def test_a_level_is_held_to_expectations():
    level = keyway.parse("a@.>")
    skipped = level.check(expect={"required": ["a"]})
    assert not skipped and skipped.findings[0].key == "required"
    assert skipped.findings[0].path.tolist() == [[1, 0], [2, 0], [3, 0]]
    assert level.check(expect={"steps": (2, 2)}, allow="softlock")
    assert keyway.parse("a@A>").check(needs=True).needs["required"] == ["a"]
    with pytest.raises(keyway.QueryError, match="did you mean `required`"):
        level.check(expect={"requird": ["a"]})
