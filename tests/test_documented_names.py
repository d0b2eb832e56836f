"""The names that the user docs show exist. The docs' own examples and other tests use them."""

from contextlib import closing
from importlib import import_module
from operator import attrgetter

import pytest

from hexwidgets import lessons
from hexwidgets.games import stack, unscramble, vertex

GRID = """
    DIRECTIONS Corner Doubled Edge FractionalHex Hex Layout Offset Search Symmetry as_hex
    cells_touched corners_of cycles distance_field edges_of field_of_view find_path hexagon
    map_from_array map_to_array orbits outline parallelogram reachable rectangle regions symmetries
    triangle within wrap_hexagon wrap_parallelogram
"""
MODULES = {
    "hexwidgets": "BadSave Demo Game IllegalMove Picture State check_rules load" + GRID,
    "hexwidgets.arcade": "Arcade Challenge code daily",
    "hexwidgets.arena": "Played Result Standing match tournament",
    "hexwidgets.drawing": "Animation Rect",
    "hexwidgets.drawing.animation": "CUES Cue between ease_out overshoot smooth",
    "hexwidgets.engine": """
        HINT_COLOR Activity Budget Chance Change Failure GameModel GameView Hint MoveNote Player
        Players Save Seat Setup Step choose_seed move_text only_keys read_cell tokens verdict_for
    """,
    "hexwidgets.games.stack": "PRESETS Game Move Options Setup analyze best_move intro new trace",
    "hexwidgets.games.unscramble": """
        LEVELS PICTURES Game Move Setup campaign campaign_summary intro load_image new solvable
        solve
    """,
    "hexwidgets.games.unscramble.rules": "Board Position",
    "hexwidgets.games.vertex": """
        DIFFICULTIES LEVELS Game Setup analyze best_move easy intro medium new puzzle
    """,
    "hexwidgets.grid": GRID,
    "hexwidgets.lessons": """
        BotFile ClassList Connect Coordinates Dice Distance Drill Formula GameTree Gradebook Lines
        MultipleChoice Neighbors OpenAnswer Paths Permutations PickCells Pixels Ranges Result
        ShortAnswer Sight Symmetries Workbook Wraparound WriteFunction explore hex_paper
        simulate_class worksheet
    """,
    "hexwidgets.online": "SharedTable is_table_code join lobby projector start watch",
    "hexwidgets.players": "AlphaBeta MonteCarlo Random",
    "hexwidgets.testing": "assert_drawn describe strict",
    "hexwidgets.widget": """
        Backup Banner Button Choice Download Effects Entry Hotspot Note Pointer Readout Records
        Refusal Row Slider Upload View
    """,
}
GAME = """
    adviser assisted begin can_redo can_undo close computers_turn has_quit hint history keep_playing
    legal_moves lock new_game observe open over picture play quit record redo restart review save
    seats seed seek setup started state step subscribe table.listed table.people thinking to_json
    undo undone unobserve view watching widget widget_for
    setup.again setup.from_data setup.name setup.options setup.seed setup.start setup.to_data
    state.after state.describe state.legal_moves state.over
    view.animate view.audible view.banner view.describe_hint view.double_click_seconds view.follow
    view.game_buttons view.goal view.hotspots view.in_charge view.mark view.move_at view.picture
    view.records view.records_changed view.seated view.shown_state view.status view.tools
    widget.caption widget.click widget.error widget.hover widget.message widget.press widget.status
"""


def missing(thing, names):
    """Those of the dotted names that cannot be reached from `thing`."""
    lost = []
    for name in names.split():
        try:
            attrgetter(name)(thing)
        except AttributeError:
            lost.append(name)
    return lost


@pytest.mark.parametrize("module", MODULES)
def test_a_module_has_its_documented_names(module):
    assert missing(import_module(module), MODULES[module]) == []


@pytest.mark.parametrize(
    ("new", "names"),
    [
        (unscramble.new, "setup.scramble state.solved state.tiles state.wrong"),
        (stack.new, "best trace state.outcome state.preview"),
        (vertex.new, "state.lattice.axes state.nodes state.winning_line"),
    ],
    ids=["unscramble", "stack", "vertex"],
)
def test_a_game_has_its_documented_members(new, names):
    with closing(new(seed=1)) as game:
        assert missing(game, GAME + names) == []


def test_a_workbook_has_its_documented_members():
    names = "answer attempts check observe out_of questions quiz results save score summary to_csv"
    assert missing(lessons.Workbook("distance"), names + " tries_left") == []
