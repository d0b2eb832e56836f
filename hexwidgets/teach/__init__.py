"""`hexwidgets teach`: lessons for a class with only browsers. See docs/teach/browser-class.md."""
