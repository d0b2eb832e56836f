import re

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.cli import main
from hexwidgets.lessons import style
from tests.lessons.own_lesson import LESSON


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pages(file):
    return re.findall("<section>(.*?)</section>", file.read_text("utf-8"), re.DOTALL)


def test_variants_differ_and_only_the_key_has_answers():
    sheet, key = lessons.worksheet("distance", "test.html", variants=3, seed=5)
    assert key.name == "test-key.html"
    assert len(set(pages(sheet))) == len(pages(key)) == 6
    question = lessons.Workbook("distance", seed=6).questions["size_of_a_range"]
    assert question.prompt in pages(sheet)[3]
    assert f"<b>{question.answer}</b>" in pages(key)[3]
    assert question.working not in sheet.read_text("utf-8")
    assert not re.search("<script|<link|src=|url\\(", sheet.read_text("utf-8"))


def test_a_named_sheet_has_that_students_numbers_and_the_name_stays_text():
    sheet, _ = lessons.worksheet("distance", "a.html", students=["<b>Al</b>"], title="<i>")
    [_, page] = pages(sheet)
    assert lessons.Workbook("distance", "<b>Al</b>").questions["size_of_a_range"].prompt in page
    assert "Name: &lt;b&gt;Al" in page
    assert "<i>" not in sheet.read_text("utf-8")


def test_a_teachers_text_stays_text_on_the_sheet_and_in_the_key():
    tag = '"><img src=x>'
    board = hw.Picture().cells([(0, 0)], label=tag)
    exercises = [
        lambda dice: lessons.MultipleChoice(tag, tag, [tag, "no"], board, working=tag),
        lambda dice: lessons.ShortAnswer(f"$x$ {tag}", "<img>", working=tag),
        lambda dice: lessons.PickCells(tag, [(0, 0)], board),
    ]
    for number, exercise in enumerate(exercises):
        exercise.__name__ = f"question_{number}"
    for file in lessons.worksheet(exercises, "a.html", students=[tag], title=f"</title>{tag}"):
        html = file.read_text("utf-8")
        assert "<img" not in html and html.count("&lt;img") >= 8
        assert html.count("</title>") == 1 and html.count("<svg") == 2


def test_boards_that_look_alike_each_get_their_own_key():
    def mark_the_middle(dice):
        shift = hw.Hex(dice.choice([0, 1]), 0)
        board = hw.Picture().cells(cell + shift for cell in hw.hexagon(1))
        return lessons.PickCells("Mark it.", [(0, 0)], board)

    together = pages(lessons.worksheet([mark_the_middle], "a.html", variants=8)[1])
    alone = [pages(lessons.worksheet([mark_the_middle], "b.html", seed=n)[1])[0] for n in range(8)]
    assert together == alone and len({page.partition("<svg")[2] for page in alone}) == 2


def test_hex_paper_is_true_to_size():
    [blank] = pages(lessons.hex_paper("blank.html", size=10))
    xs = [float(x) for x in re.findall(r"([\d.]+),", re.search('points="(.*?)"', blank)[1])]
    assert 'viewBox="0 0 1840 2500"' in blank  # Tenths of a millimetre.
    assert max(xs) - min(xs) == pytest.approx(200)
    assert "<text" not in blank
    [cube] = pages(lessons.hex_paper("cube.html", labels="cube"))
    assert ">2,-1,-1<" in cube
    assert cube.count("<text") == cube.count("<polygon")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_reads_a_class_list_in_unicode(folder, encoding, capsys):
    (folder / "class.txt").write_bytes('Zoë\r\n\r\n"Ng, Al"\r\n'.encode(encoding))
    assert main(["worksheet", "Symmetry", "--students", "class.txt"]) == 0
    assert "Read 2 students" in capsys.readouterr().out
    names = [re.search("Name: (.*?)<", page)[1] for page in pages(folder / "symmetry.html")]
    assert names == ["Zoë", "Zoë", "Ng, Al", "Ng, Al"]


def test_the_command_takes_lessons_by_number_or_all(folder):
    assert main(["worksheet", "1", "3", "3-distance.ipynb"]) == main(["worksheet", "all"]) == 0
    for name, topics in (
        ("coordinates-distance", ["coordinates", "distance"]),
        ("all", lessons.TOPICS),
    ):
        assert pages(folder / f"{name}.html") == pages(lessons.worksheet(topics, "b.html")[0])


def test_the_command_writes_paper_and_lists_every_topic(folder, capsys):
    assert main(["worksheet", "paper", "--labels", "axial", "-o", "grid.html"]) == 0
    assert ">0,0<" in pages(folder / "grid.html")[0]
    with pytest.raises(SystemExit):
        main(["worksheet", "--help"])
    assert set(lessons.TOPICS) <= set(re.findall(r"\w+", capsys.readouterr().out))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("algebra", "topic must be one of"),
        ("99", "numbered from 1 to"),
        ("lines --variants 0", "variants must be at least 1"),
        ("lines -o sheet.pdf", "must end in .html"),
        ("lines -o nowhere/sheet.html", "no folder"),
        ("lines --students nobody.txt", "nobody.txt"),
        ("lines --size 5", "--size does not apply"),
        ("lines paper", "cannot be combined"),
        ("paper --size 0.1", "size must be at least 3"),
    ],
)
def test_a_bad_command_names_the_cause_and_writes_nothing(folder, capsys, arguments, complaint):
    assert main(["worksheet", *arguments.split()]) == 1
    assert complaint in capsys.readouterr().err
    assert not list(folder.iterdir())


def test_every_kind_of_question_is_printed_and_only_the_key_gives_it_away():
    [sheet], [key] = map(pages, lessons.worksheet(LESSON, "own.html"))
    answers = ["<b>B</b></p>", "<b>B, D</b>", "<b>6n</b>", "One right answer", "Each step adds"]
    for answer in [*answers, "option right", style.GOOD]:
        assert (answer in sheet, answer in key) == (False, True), answer
    for page in sheet, key:
        assert "<mfrac>" in page
        assert "A tile costs $2, and grout $5." in page


def test_a_sheet_does_not_depend_on_what_was_drawn_before_it():
    topics = list(lessons.TOPICS)
    alone = pages(lessons.worksheet(topics, "a.html", students=["Bo"])[1])
    for question in lessons.Workbook(topics, "Bo").quiz_questions.values():
        if question.picture:
            question.picture.cells([(0, 0)], "#123456", label="mine")
    assert (
        pages(lessons.worksheet(topics, "b.html", students=["Ada", "Bo"])[1])[len(alone) :] == alone
    )


def test_functions_alone_make_no_worksheet():
    with pytest.raises(ValueError, match="not a function to write"):
        lessons.worksheet(["flood", "ring"], "a.html")
