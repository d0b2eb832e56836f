"""`python -m hexwidgets` is the `hexwidgets` command."""

from hexwidgets.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
