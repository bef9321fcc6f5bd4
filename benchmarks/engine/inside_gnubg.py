"""Runs inside GNU Backgammon: answers one JSON request a line, and times only its own work."""

import json
import os
import time

import gnubg


def context(depth, cubeful):
    return {"cubeful": cubeful, "plies": depth, "deterministic": 1, "prune": 1, "noise": 0.0}


def answer(kind, *arguments):
    if kind == "command":
        return gnubg.command(*arguments)
    board, cube, depth, cubeful, dice = arguments
    cube["score"] = tuple(cube["score"])
    question = tuple(map(tuple, board)), cube, context(depth, cubeful)
    return gnubg.findbestmove(*question, tuple(dice)) if dice else gnubg.cfevaluate(*question)


requests, replies = (int(number) for number in os.environ["VIDEAU_PIPES"].split())
with os.fdopen(requests) as source, os.fdopen(replies, "w") as sink:
    for line in source:
        answers, seconds = [], 0.0
        for request in json.loads(line):
            started = time.process_time()
            answers.append(answer(*request))
            seconds += time.process_time() - started
        print(json.dumps([answers, seconds]), file=sink, flush=True)
