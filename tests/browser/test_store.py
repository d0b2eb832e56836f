"""The browser keeps the twenty most recently changed of each kind, and only the oldest goes."""

import json
import random
from pathlib import Path

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import stack, vertex
from hexwidgets.widget import Backup, View
from tests.arcade import browser as arcade_page
from tests.browser.pages import eventually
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


class Entry:
    """A stored game as (seed, moves, undone), and the seat's key at each change to it."""

    def __init__(self):
        self.game, self.save, self.keys = None, "", []

    @property
    def line(self):
        seed, moves, undone = self.game
        return [seed, *moves, *undone]


def is_start_of(short, long):
    return long[: len(short)] == short


class Rule:
    """What should be stored, newest first, worked out from the actions alone."""

    def __init__(self):
        self.entries, self.outcomes = [], set()

    def note(self, seat):
        if seat.touched and (seat.moves or seat.undone):
            self.outcomes.add(self._store(seat, [seat.seed, *seat.moves, *seat.undone]))

    def _store(self, seat, line):
        mine = [each for each in self.entries if each.keys[-1] is seat.key]
        if not mine and seat.save_as_resumed == seat.game.to_json():
            return "looked"
        if not mine and seat.source in self.entries and len(seat.source.keys) == seat.changes_seen:
            mine = [seat.source]
        shared = [each for each in self.entries if seat.key in each.keys or each is seat.source]
        for each in [] if mine else shared:
            if is_start_of(each.line, line):
                mine.append(each)
            elif is_start_of(line, each.line):
                return "behind"
        entry = mine[0] if mine else Entry()
        if entry.save != seat.game.to_json():
            entry.game, entry.save = (seat.seed, [*seat.moves], [*seat.undone]), seat.game.to_json()
            entry.keys.append(seat.key)
            self.entries = [entry, *(each for each in self.entries if each is not entry)][:20]
        return "went on" if mine else "forked" if shared else "new"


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

    def become(self, seed, moves, undone, source=None):
        self.source, self.save_as_resumed = source, source and source.save
        self.changes_seen = source and len(source.keys)
        self.key, self.seed, self.moves, self.undone = object(), seed, [*moves], [*undone]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_order_of_actions_loses_anything_but_the_oldest(new_tab, seed):
    rng, rule, fullest = random.Random(seed), Rule(), 0
    seats = [Seat(new_tab(), 0), Seat(new_tab(), 1)]
    weights = {
        "play": 12,
        "undo": 2,
        "rewind": 1,
        "new": 3,
        "open": 2,
        "resume": 4,
        "reload": 1,
        "restart": 1,
    }
    for number in range(2, 260):
        seat, action = rng.choice(seats), rng.choices(list(weights), list(weights.values()))[0]
        game, tab = seat.game, seat.tab
        if action in ("reload", "restart"):
            seat.reload() if action == "reload" else seat.restart_kernel(number)
            continue
        if not seat.touched:
            seat.touched = True
            tab.do("autosave.touch()")
            rule.note(seat)
        if action == "play" and not game.over:
            tab.by_hand(game.widget.press, move := rng.choice("112"))
            if len(seat.undone) >= 5:
                seat.become(seat.seed, seat.moves, [])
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
        elif action == "resume" and rule.entries:
            place = rng.choice([0, 0, rng.randrange(len(rule.entries))])
            tab.resume_from_the_list(place)
            seat.become(*rule.entries[place].game, source=rule.entries[place])
        else:
            continue
        rule.note(seat)
        assert list(map(summary, tab.stored("Count"))) == [e.game for e in rule.entries], action
        fullest = max(fullest, len(rule.entries))
    assert fullest == 20 and rule.outcomes == {"new", "went on", "looked", "behind", "forked"}


class RealStore(arcade_page.Browser):
    """The arcade's stand-in page, over the real autosave and store. Each tab has one board."""

    def __init__(self, new_tab):
        super().__init__()
        self.reader, self.new_tab, self.boards = new_tab(), new_tab, {}

    def stored(self):
        return self.reader.entries("stack")

    def save_of(self, entry):
        return next(each["text"] for each in self.stored() if each["id"] == entry)

    def keep(self, tab):
        """Do what the board does when it is touched, and after each move."""
        board = self.boards.get(id(tab.own_records)) or self.new_tab()
        self.boards[id(tab.own_records)] = board
        board.show(tab.game.view).do("autosave.touch()")


@pytest.mark.parametrize("seed", range(2))
def test_no_way_round_the_arcade_opens_an_old_position_or_forks_a_game_needlessly(new_tab, seed):
    """With no undo, the store should hold each longest line that was played, once."""
    rng, browser, played, caught_up = random.Random(seed), RealStore(new_tab), set(), 0
    tabs = [browser.tab("stack"), browser.tab("daily/stack").play((0, 0)), browser.tab("stack")]

    def line(game):
        return game.seed, *map(str, game.history)

    played.add(line(tabs[1].game))
    for _ in range(110):
        tab = tabs[number := rng.randrange(3)]
        before, stored, was_at = line(tab.game), browser.stored(), tab.address
        action = rng.choice(["play"] * 4 + ["resume", "resume", "daily", "back", "reload", "new"])
        if action == "play" and len(before) < 10:
            tab.play(tab.game.legal_moves()[rng.choice([0, 0, 1])])
            played.add(line(tab.game))
        elif action == "new" and rng.random() < 0.3:
            tab.game.new_game()
        elif action in ("resume", "daily", "back", "reload"):
            links = [arcade_page.link_of(a) for a in tab.front().select(".arcade-resume")]
            if action == "resume" and links:
                tab.go(*rng.choice(links))
            elif action == "daily":
                tab.go(*tab.daily_card("stack").link)
            else:
                tab.go(was_at)
                tab = tabs[number] = tab.reload() if action == "reload" else tab
                caught_up += line(tab.game) != before
                assert is_start_of(before, line(tab.game))
            tab.autosave()
            assert browser.stored() == stored, "looking changed the store"
            now = line(tab.game)
            assert not any(is_start_of(now, each) for each in played - {now}), "an old position"
        longest = [a for a in played if not any(is_start_of(a, b) for b in played - {a})]
        kept = [line(hw.load(each["text"])) for each in browser.stored()]
        assert sorted(kept) == sorted(longest)
    assert caught_up and len({each[0] for each in longest}) < len(longest)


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
    before = tab.entries("vertex")
    tab.do("autosave.remove(autosave.entries[3].id)")
    assert tab.entries("vertex") == before[:3] + before[4:]
    assert tab.do(f"autosave.bringBack({before[3]['id']!r})").entries("vertex") == before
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


@pytest.mark.parametrize("same_tab", [True, False])
def test_saved_answers_merge_with_new_ones(new_tab, same_tab):
    tab = new_tab()
    answer(tab, workbook(tab, "Ada"), 0, 1, 2)
    tab = tab if same_tab else new_tab()
    work = workbook(tab, "Ada")
    assert work.score == 3
    answer(tab, work, 3)
    assert work.score == 4 and len(tab.stored(work.quiz.backup().name)) == 1
    assert workbook(tab, "Ada", "summary").score == 4 and workbook(tab, "Bo").score == 0


def test_an_answer_shown_in_one_tab_earns_nothing_in_another(new_tab):
    tabs = new_tab(), new_tab()
    first, second = (workbook(tab, "Ada") for tab in tabs)
    shown = first.questions["cell_height"].answer
    tabs[0].by_hand(first.give_up, "cell_height")
    eventually(lambda: tabs[1].page.evaluate("autosave.offer"))
    tabs[1].by_hand(second.answer, "cell_height", shown)
    assert second.score == 0


def test_a_function_is_kept_though_no_board_was_touched(new_tab):
    tab = new_tab()
    work = workbook(tab, "Ada")
    name = next(name for name in work.questions if name not in work.quiz_questions)
    work.answer(name, work.questions[name].solution)
    tab.sync()
    assert workbook(new_tab(), "Ada").score == 1


def test_answers_with_no_name_are_only_offered(new_tab):
    tab = new_tab()
    answer(tab, workbook(tab, ""), 0, 1, 2)
    work = workbook(tab, "")
    assert work.score == 0
    tab.do("autosave.resume()")
    assert work.score == 3


def test_answers_that_the_first_release_stored_come_back(new_tab):
    tab = new_tab("ada")
    store_as_released(tab, "Quiz Coordinates 0 ada", '{"name_the_cell": ["(2, 1)", 2]}')
    work = lessons.Workbook("coordinates", "Ada")
    tab.show(work.quiz)
    assert (work.score, work.attempts["name_the_cell"]) == (1, 2)
