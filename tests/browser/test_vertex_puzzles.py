from playwright.sync_api import expect

from hexwidgets.drawing.colors import channels
from hexwidgets.games import vertex
from hexwidgets.games.vertex.puzzles.rules import solution
from hexwidgets.games.vertex.puzzles.view import WRONG
from tests.browser.pages import shows_the_model


def test_a_wrong_try_then_the_solution_then_the_next_puzzle(lab):
    twin = vertex.puzzle("medium", 1, "hex")
    place = twin.state.lattice.to_point
    board = lab.show("game = vertex.puzzle('medium', 1, 'hex')\ngame")
    expect(board.status).to_have_text("Amber to move and win in 3.")

    wrong = twin.legal_moves()[0]
    expect(board.click(place(wrong)).status).to_contain_text(f"Not {wrong}: Azure holds out")
    lab.page.mouse.move(0, 0)
    assert shows_the_model(lab, board)
    assert tuple(board.frame().color_at(place(wrong))[:3]) == tuple(channels(WRONG)[:3])

    while not twin.over:
        move = solution(twin.state)
        twin.play(move)
        board.click(place(move))
    expect(board.part("banner")).to_contain_text("in 3, with 1 wrong try")
    expect(board.use("Next puzzle").status).to_have_text("Amber to move and win in 3.")
    expect(board.choose("Difficulty", "Easy").status).to_have_text("Amber to move and win in 2.")
