import time

import psutil

from hexwidgets import arena


def play(start, bots, **options):
    """With so much time that only a bot which never answers can run out of it."""
    return arena.tournament(start, bots, **{"seconds": 30, "progress": False, **options})


def reasons(result):
    """The different reasons of each bot that forfeited."""
    found = {}
    for game in result.games:
        for name, reason in zip(game.names, game.forfeits, strict=True):
            if reason:
                found.setdefault(name, set()).add(reason)
    return {name: " | ".join(sorted(each)) for name, each in found.items()}


def points(result):
    return {row.name: row.points for row in result.standings}


def noted_processes(folder):
    return [int(file.stem) for file in folder.glob("*.pid")]


def running(pids):
    def runs(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(runs, pids))


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not check():
        assert time.monotonic() < deadline, "the condition never became true"
        time.sleep(0.02)
