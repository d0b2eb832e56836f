"""The browser keeps the twenty most recently changed of each kind, and only the oldest goes."""

import json
import random
from pathlib import Path

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import stack, vertex
from hexwidgets.widget import Backup, View
from tests.browser.servers import free_port
from tests.browser.tabs import Tab, serve_scripts
from tests.engine.examples import Count

pytestmark = pytest.mark.integration

RELEASED_SAVE = (
    Path(__file__).parents[1] / "stored_data/saves/1/25e004c/stack-sample.json"
).read_text("utf-8")


@pytest.fixture
def new_tab(browser):
    context, origin = browser.new_context(), f"http://127.0.0.1:{free_port()}"
    serve_scripts(context, origin)
    yield lambda user="": Tab(context, origin, user)
    context.close()


def deal(seed):
    return Count(goal=12)


def summary(text):
    save = json.loads(text)
    return save["start"]["seed"], save["moves"], save["undone"]


class Rule:
    """What should be stored, worked out from the actions alone: games as (seed, moves, undone)."""

    def __init__(self):
        self.games = []

    def note(self, seat, replaces=None):
        if seat.touched and (seat.moves or seat.undone):
            others = [
                each for each in self.games if each[0] is not seat.key and each is not replaces
            ]
            self.games = [(seat.key, (seat.seed, [*seat.moves], [*seat.undone])), *others][:20]


class Seat:
    """A tab with a game, and beside it the same game as plain lists."""

    def __init__(self, tab, seed):
        self.tab = tab
        self.restart_kernel(seed)

    def restart_kernel(self, seed):
        self.game = hw.Game(deal, seed=seed)
        self.become(seed, [], [])
        self.reload()

    def reload(self):
        self.touched = False
        self.tab.show(self.game.view)

    def become(self, seed, moves, undone):
        self.key, self.seed, self.moves, self.undone = object(), seed, [*moves], [*undone]


@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_actions_loses_anything_but_the_oldest(new_tab, seed):
    rng, rule, fullest = random.Random(seed), Rule(), 0
    seats = [Seat(new_tab(), 0), Seat(new_tab(), 1)]
    weights = {
        "play": 12,
        "undo": 2,
        "rewind": 1,
        "new": 3,
        "open": 2,
        "resume": 3,
        "reload": 1,
        "restart": 1,
    }
    for number in range(2, 220):
        seat, action = rng.choice(seats), rng.choices(list(weights), list(weights.values()))[0]
        game, tab, replaced = seat.game, seat.tab, None
        if action in ("reload", "restart"):
            seat.reload() if action == "reload" else seat.restart_kernel(number)
            continue
        if not seat.touched:
            seat.touched = True
            tab.do("autosave.touch()")
            rule.note(seat)
        if action == "play" and not game.over:
            tab.by_hand(game.widget.press, move := rng.choice("12"))
            seat.key = object() if len(seat.undone) >= 5 else seat.key
            seat.moves, seat.undone = [*seat.moves, move], []
        elif action in ("undo", "rewind") and seat.moves:
            keep = len(seat.moves) - 1 if action == "undo" else 0
            tab.by_hand(game.widget.press, "History", keep)
            seat.moves, seat.undone = seat.moves[:keep], seat.moves[keep:] + seat.undone
        elif action == "new":
            tab.by_hand(game.widget.press, "Seed", str(number))
            seat.become(number, [], [])
        elif action == "open":
            other = hw.Game(deal, seed=number)
            for _ in range(count := rng.randint(1, 6)):  # Six moves finish it.
                other.play(2)
            tab.by_hand(game.widget.press, "Open", other.to_json().encode())
            seat.become(number, ["2"] * count, [])
        elif action == "resume" and rule.games:
            replaced = rule.games[place := rng.randrange(len(rule.games))]
            tab.resume_from_the_list(place)
            seat.become(*replaced[1])
        else:
            continue
        rule.note(seat, replaced)
        assert list(map(summary, tab.stored("Count"))) == [kept for _, kept in rule.games], action
        fullest = max(fullest, len(rule.games))
    assert fullest == 20


def play(tab, game, count):
    for _ in range(count):
        tab.by_hand(game.play, game.legal_moves()[0])


def test_resume_takes_the_game_as_another_board_has_left_it(new_tab):
    games = [hw.Game(Count()) for _ in range(3)]
    play(new_tab().show(games[0].view), games[0], 17)
    first, second = (new_tab().show(game.view) for game in games[1:])
    assert first.offered == second.offered == 17
    play(first.do("autosave.resume()"), games[1], 5)
    second.do("autosave.resume()")
    assert len(games[2].history) == 22 and len(second.stored("Count")) == 1


def test_a_finished_game_is_listed_but_an_unfinished_one_is_offered(new_tab):
    game, tab = hw.Game(deal), new_tab()
    play(tab.show(game.view), game, 10)
    play(tab.by_hand(game.new_game), game, 12)
    assert game.over and tab.by_hand(game.new_game).offered == 10 and len(tab.stored("Count")) == 2


def test_a_save_that_will_not_open_stays_stored(new_tab):
    old, tab = hw.Game(deal), new_tab()
    play(tab.show(old.view), old, 3)
    changed = hw.Game(lambda seed: Count(goal=99))
    tab.show(changed.view).do("autosave.resume()")
    assert "now deals another start" in changed.widget.message
    play(tab, changed, 1)
    assert tab.stored("Count") == [changed.to_json(), old.to_json()]


def test_a_scripted_board_stores_nothing_and_kinds_do_not_push_each_other_out(new_tab):
    game, tab = vertex.new(), new_tab().show((other := hw.Game(deal)).view)
    play(tab, other, 1)
    tab.show(game.view)
    game.play((0, 0))
    assert tab.sync().stored("vertex") == []
    for _ in range(21):
        play(tab.by_hand(game.restart), game, 1)
    assert (len(tab.stored("vertex")), len(tab.stored("Count"))) == (20, 1)
    tab.do("autosave.remove(autosave.entries[3].id)")
    assert len(tab.stored("vertex")) == 19
    assert tab.do("autosave.removeAll()").stored("Count") == tab.stored("vertex") == []


def store_as_released(tab, name, *texts):
    games = [{"id": 0.25 * n, "progress": 7 + n, "text": text} for n, text in enumerate(texts)]
    tab.page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)",
        [f"hexwidgets:{name}", json.dumps(games)],
    )


def test_what_the_first_release_stored_is_carried_over_once(new_tab):
    tab, game = new_tab(), stack.new()
    store_as_released(tab, "stack", RELEASED_SAVE, "the earlier one")
    tab.show(game.view).show(game.view)
    assert tab.stored("stack") == [RELEASED_SAVE, "the earlier one"] and tab.offered == 7
    tab.do("autosave.resume()")
    assert (
        game.state == hw.load(RELEASED_SAVE).state and tab.page.evaluate("localStorage.length") == 0
    )


def test_a_hubs_users_see_only_their_own_and_must_claim_what_has_no_owner(new_tab):
    ada, bo, game = new_tab("ada"), new_tab("bo"), stack.new(seed=1)
    store_as_released(ada, "stack", RELEASED_SAVE)
    play(ada.show(game.view), game, 2)
    assert bo.show(stack.new().view).offered is None and bo.stored("stack") == []
    assert ada.page.evaluate("autosave.unclaimed") == 1
    assert len(ada.do("autosave.claim()").stored("stack")) == 2 and bo.stored("stack") == []


@pytest.mark.parametrize("method", ["IDBObjectStore.prototype.put", "IDBFactory.prototype.open"])
def test_full_or_blocked_storage_is_said_once_and_loses_nothing_stored(new_tab, method):
    tab, game = new_tab(), stack.new(seed=1)
    store_as_released(tab, "stack", RELEASED_SAVE)
    tab.page.evaluate(
        f"void ({method} = () => {{ throw new DOMException('', 'QuotaExceededError') }})"
    )
    play(tab.show(game.view), game, 3)
    assert tab.page.evaluate("[failures, localStorage.length]") == [1, 1]


def test_the_browser_is_asked_once_to_keep_the_store_and_never_during_a_game(new_tab):
    asked = []
    for tab in new_tab(), new_tab():
        # As in Firefox, where the user need never answer.
        tab.page.evaluate(
            "window.asked = 0; void (navigator.storage.persist = () => new Promise(() => asked++))"
        )
        game = hw.Game(deal)
        tab.show(game.view)
        for moves in 11, 1:
            play(tab, game, moves)
            asked.append(tab.page.evaluate("asked"))
    assert asked == [0, 1, 0, 0]


class Signed(View):
    def __init__(self, owner):
        super().__init__()
        self.owner = owner

    def draw(self):
        return hw.Picture().cells([(0, 0)])

    def backup(self):
        return Backup("Signed", "work", started=bool(self.owner), owner=self.owner)


def test_the_offer_says_whose_it_is(new_tab):
    new_tab().show(Signed("Ada Sample")).do("autosave.touch()")
    assert new_tab().show(Signed("")).page.evaluate("autosave.offer.owner") == "Ada Sample"


def workbook(tab, student, board="quiz"):
    work = lessons.Workbook("pixels", student)
    tab.show(getattr(work, board))
    return work


def answer(tab, work, *numbers):
    for name, question in [list(work.quiz_questions.items())[n] for n in numbers]:
        tab.by_hand(work.answer, name, question.answer)


@pytest.mark.parametrize(
    ("student", "same_tab", "unasked"), [("", True, 3), ("Ada", False, 3), ("", False, 0)]
)
def test_saved_answers_merge_with_new_ones(new_tab, student, same_tab, unasked):
    tab = new_tab()
    answer(tab, workbook(tab, student), 0, 1, 2)
    tab = tab if same_tab else new_tab()
    work = workbook(tab, student)
    assert work.score == unasked
    answer(tab, work, 3)
    tab.do("autosave.resume()")
    assert work.score == 4 and len(tab.stored(work.quiz.backup().name)) == 1
    assert workbook(tab, student, "summary").score == 4 and workbook(tab, "Bo").score == 0


def test_answers_that_the_first_release_stored_come_back(new_tab):
    tab = new_tab("ada")
    store_as_released(tab, "Quiz Coordinates 0 ada", '{"name_the_cell": ["(2, 1)", 2]}')
    work = lessons.Workbook("coordinates", "Ada")
    tab.show(work.quiz)
    assert (work.score, work.attempts["name_the_cell"]) == (1, 2)
