"""`hexwidgets teach`: lessons for a class that has only browsers. See docs/browser-class.md."""
