"""A whole class: its list, its hand-outs and its marks."""
