"""The files that share the document shell, and which of them may replace which."""

import pytest

from hexwidgets import arena, lessons
from tests.arena import bots

# Each file as commit fe48531 wrote it, with its styles and contents cut.
EARLIER = {
    "report": '<!doctype html>\n<html lang="en" class="hexr-file"><meta charset="utf-8">'
    '<title>Gradebook</title><style></style><body>\n<main id="class"></main>\n</body></html>\n',
    "tournament": '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Vertex tournament'
    '</title><body><style></style><div class="hexa tex2jax_ignore mathjax_ignore"></div></body>',
    "worksheet": '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>Lines</title>'
    "<style>\n@page { margin: 12mm; }</style></head>\n<body>\n<section></section>\n</body></html>",
}


@pytest.fixture(scope="module")
def writers(tmp_path_factory):
    return {
        "report": lessons.Gradebook(tmp_path_factory.mktemp("in"), ["Ada Quill"]).save,
        "tournament": arena.tournament(bots.deal_cards, {"a": bots.dice}, progress=False).to_html,
        "worksheet": lambda path: lessons.worksheet("lines", path),
    }


@pytest.mark.parametrize("first", EARLIER)
@pytest.mark.parametrize("second", EARLIER)
def test_a_page_replaces_only_its_own_kind_old_or_new(writers, tmp_path, first, second):
    old, new = tmp_path / "old.html", tmp_path / "new.html"
    old.write_text(EARLIER[first])
    writers[first](new)
    for file in old, new:
        if first == second:
            writers[second](file)
            assert file.read_text("utf-8") != EARLIER[first]
        else:
            with pytest.raises(ValueError, match="exists and is not"):
                writers[second](file)
