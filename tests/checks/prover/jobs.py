"""Jobs that misbehave, for the tests of the limits."""

import itertools
import os


def never_ends(deadline):
    yield "so far"
    sum(itertools.count())


def takes_three_gigabytes(deadline):
    yield len(bytearray(3 * 2**30))


def refuses(deadline):
    print("noise on standard output")
    yield "so far"
    raise ValueError("the cause")


def names_its_process(deadline):
    yield os.getpid()
