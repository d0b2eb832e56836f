"""A tournament's progress bar. In a notebook, importing this loads ipywidgets."""

import threading

from tqdm.auto import tqdm


class ProgressBar(tqdm):  # type: ignore[misc]
    """A bar that leaves no thread or process running, as tqdm's monitor and its own lock do."""

    monitor_interval = 0


ProgressBar.set_lock(threading.RLock())
