"""A UGI engine that plays the first legal move, until its second search does as it is told."""

import sys
import time
from pathlib import Path

from uttt_qt.rules import parse_record

fault, log = sys.argv[1], Path(sys.argv[2])
searches = 0
for line in sys.stdin:
    with log.open("a") as heard:
        heard.write(line)
    command = line.split()[0]
    if command == "ugi" and fault != "mute":
        print("id name <b>Rival</b> & Co\noption name MostBoards type check\nugiok", flush=True)
    elif command == "isready":
        print("readyok", flush=True)
    elif command == "position":
        position = parse_record(line).game.position
    elif command == "quit":
        break
    elif command == "go":
        move, searches = position.legal_moves[0], searches + 1
        if searches == 2 and fault == "crash":
            sys.exit(3)
        if searches == 2 and fault == "hang":
            time.sleep(600)
        while searches == 2 and fault == "flood":
            print("info depth 1", "x" * 100_000)
        reply = position.play(move).legal_moves[0]
        print(f"info string pv 9-9\ninfo depth 7 score cp -35 pv {move} {reply} nonsense")
        print(
            "bestmove",
            {"illegal": "5-5", "nonsense": "e2e4"}.get(fault, move) if searches == 2 else move,
            flush=True,
        )
