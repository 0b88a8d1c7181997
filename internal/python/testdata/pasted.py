"""The heads of contest scripts. Nothing that is not offered is really used."""
import os, random, sys, threading
import os.path
import io
import time as clock
from collections import ChainMap, deque
from dataclasses import dataclass
from math import *
from random import *
from random import randint, shuffle as mix
from sys import setrecursionlimit, stdin, stdout
from threading import stack_size
from typing import List, Protocol

try:
    import a_module_that_nobody_has as fast
except ImportError:
    fast = None
try:
    from itertools import batched_in_some_later_python as batched
except ImportError:
    batched = "fallback"
try:
    import decimal
except ImportError:
    print("every Python has decimal")
try:
    xrange
except NameError:
    xrange = range

STACK = 1 << 26
input = sys.stdin.readline
write = stdout.write
join = os.path.join
also_join = join
folder, wait = os.getcwd, clock.sleep
began = clock.time()
buffered = io.BytesIO(os.urandom(2 * 4)).readline
sys.setrecursionlimit(10**6)
sys.path.append("..")
threading.stack_size(STACK)
stack_size(print("arguments are still worked out") or STACK)


def helper(n: List[int]):
    import re
    find = re.findall
    return sum(xrange(n))


def unused():
    return randint(1, 6)


random = 3
print(fast, batched, helper(4), isqrt(17), deque([random]))
