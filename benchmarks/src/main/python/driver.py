"""What Driver.java and Work.java are for the peers on the JVM."""

import os
import sys
import time

WORKERS = 2
BROADCAST_TASKS = 100
NUMBERS = 8 << 20


def echo(value):
    return value


def successor(value):
    return value + 1


def cell(step, left, right, turns):
    if left != step or right != step:
        raise ValueError(f"Step {step} was given {left} and {right}")
    bits = step
    for turn in range(turns):
        bits = (bits * 31 + turn) & 0xFFFF
    return step + 1


def total(numbers):
    return int(numbers.sum())


def pid():
    time.sleep(0.1)
    return os.getpid()


def serve(driver):
    for line in sys.stdin:
        name, size, turns = line.split()
        arguments = [int(size)]
        if name == "broadcast":
            # Not at the top, where it would count against the start and the workers' memory.
            import numpy

            arguments = [numpy.full(NUMBERS, float(size))]
        elif name == "stencil":
            arguments.append(int(turns))
        elif name == "cell":
            arguments = [0, 0, 0, int(turns)]
        run = cell if name == "cell" else getattr(driver, name, lambda _: "unsupported")
        start = time.perf_counter_ns()
        answer = run(*arguments)
        print("round", time.perf_counter_ns() - start, answer, flush=True)
