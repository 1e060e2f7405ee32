"""Time one expression in a fresh process: cold caches, CPU time, imports left out."""

import json
import subprocess
import sys

DICELIB = """
import io, numpy, pandas
from dicelib import *
from dicelib.classroom import read_rolls
from dicelib.games import battle, heroquest, oath, risk, savage, twilight, warhammer
def x(sides): return d(sides).exploding()
"""

_PROGRAM = """
import json, os, resource, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its threads, still spinning from the import, count
if {cap}: resource.setrlimit(resource.RLIMIT_AS, ({cap}, {cap}))
{setup}
def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
before, start, refused = peak(), time.process_time(), False
try:
    result = {expression}
except ValueError as error:
    if type(error).__name__ != "DiceError": raise
    result, refused = None, True
seconds = time.process_time() - start
print(json.dumps(dict(seconds=seconds, peak=peak(), grown=peak() - before, refused=refused,
                      answer={answer})))
"""


def measure(setup, expression, answer="None", cap=0):
    """Seconds, peak and grown MB, whether it was refused, and `answer` of its `result`."""
    program = _PROGRAM.format(setup=setup, expression=expression, answer=answer, cap=cap)
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=600
    )
    if done.returncode:
        raise RuntimeError(f"{expression}\n{done.stderr[-2000:]}")
    return json.loads(done.stdout)


def median(setup, expression, answer="None", runs=5):
    results = [measure(setup, expression, answer) for _ in range(runs)]
    return sorted(results, key=lambda result: result["seconds"])[runs // 2]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    row(*cells)
    row(*["---"] * len(cells))
