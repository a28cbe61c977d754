"""A table hosted by the window, on loopback: 12 seats and 20 spectators, each with a socket as a page has.

Run as `python -m tests.benchmarks.phones [--actions N] [--game GAME]`. The guests are in a process of their own, and
time each action from its request until the last of the 32 has the new state. They draw nothing.
"""

import argparse
import asyncio
import gc
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tests.benchmarks.scratch import scratch_home
from tests.benchmarks.stalls import longest_turn

SEATS, SPECTATORS = 12, 20


async def guests(links, actions):
    import aiohttp

    states, changed, rng, times = {}, asyncio.Event(), Random(1), []

    async def listen(session, place, link):
        async with session.ws_connect(link + "/live") as socket:
            async for message in socket:
                states[place] = json.loads(message.data)
                changed.set()

    async def until(condition):
        while not condition():
            changed.clear()
            await changed.wait()

    def deciding():
        same = len(states) == len(links) and len({each["step"] for each in states.values()}) == 1
        return next((place for place, each in states.items() if each["actions"]), None) if same else None

    async with aiohttp.ClientSession() as session:
        listening = [asyncio.create_task(listen(session, *each)) for each in enumerate(links)]
        while len(times) < actions:
            await until(lambda: deciding() is not None)
            state, link, began = states[deciding()], links[deciding()], time.perf_counter()
            action = rng.choice([each["action"] for each in state["actions"] if each["action"] != ["yield"]])
            async with session.post(link + "/act", json={"step": state["step"], "action": action}) as answer:
                await answer.read()
            await until(lambda state=state: all(each["step"] > state["step"] for each in states.values()))
            times += [1000 * (time.perf_counter() - began)] if answer.status == 200 else []
        for task in listening:
            task.cancel()
    print(f"to every page: median {statistics.median(times):.0f} ms, 95% {statistics.quantiles(times, n=20)[-1]:.0f}")


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def host(game, actions):
    from PySide6.QtCore import QTimer

    import karabela
    from builder.engine.setup import Setup
    from builder.ui.application import start_qt
    from builder.ui.hosting.host import TableHost
    from builder.ui.preparing import Preparing
    from builder.ui.sandbox.entry import open_sandbox
    from builder.ui.window import MainWindow
    from builder.web.addresses import Address
    from builder.workspace.sandbox.fights import LineUp
    from builder.workspace.sandbox.seating import Seating
    from builder.workspace.storage.library import Library

    gc.set_threshold(50_000)  # As the command does.
    application, window = start_qt(), MainWindow(Library())
    window.show()
    preparing = Preparing(window)
    longest_turn(None, lambda: preparing.running or preparing.waiting.isActive())
    cast, page = karabela.npcs(game, SEATS, seed=1), open_sandbox(window.session)
    seating = Seating.of(LineUp.of_teams([cast[::2], cast[1::2]], Setup(seed=1)), [None] * SEATS)
    page.play(seating)
    longest_turn(None, bool)
    table = TableHost(window.session, Address(), "")
    links = [table.server.link(each) for each in table.table.guests for _ in range(SPECTATORS if each.watches else 1)]
    command = [sys.executable, "-m", "tests.benchmarks.phones", "--actions", str(actions), "--links", *links]
    stalls, memory, last, fights = [], [], [time.perf_counter()], [1]

    def tick():
        stalls.append(1000 * (time.perf_counter() - last[0]))
        last[0] = time.perf_counter()
        if not page.starting.running and table.fight.live.deciding is None:
            fights[0] += 1
            page.play_again(seating)
        if table.table.now.step > len(memory) * actions / 10:
            memory.append(megabytes())
        if phones.poll() is not None:
            application.quit()

    with subprocess.Popen(command) as phones:
        timer = QTimer(interval=2, timeout=tick)
        timer.start()
        application.exec()
    settled = sorted(stalls[1:])
    print(f"{game}, {fights[0]} fights. The window's stalls: 99% {settled[len(settled) * 99 // 100]:.0f} ms, ", end="")
    print(f"worst {settled[-1]:.0f}, {sum(each > 50 for each in settled)} over 50")
    print("memory by tenths, MB:", *(f"{each:.0f}" for each in memory))
    window.session.library.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--game", default="deck-combat")
    parser.add_argument("--links", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.links:
        asyncio.run(guests(options.links, options.actions))
    else:
        with scratch_home():
            host(options.game, options.actions)
