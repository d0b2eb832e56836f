from hexwidgets.lessons.classroom.steps import split_into_steps


def cells(*texts):
    return [{"cell_type": "code" if "=" in t else "markdown", "source": t} for t in texts]


def test_a_step_starts_at_each_large_heading_that_begins_a_markdown_cell():
    all_cells = cells(
        "a=1", "\n# One\nText", "# b=2", "### Small", "Text\n## Late", "## Two ", "#3"
    )
    assert split_into_steps(all_cells) == [("One", all_cells[:5]), ("Two", all_cells[5:])]


def test_a_notebook_with_no_heading_is_one_step():
    assert split_into_steps(cells("Text", "a=1")) == [("", cells("Text", "a=1"))]
