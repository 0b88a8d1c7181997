"""The modules that application code brings: random, logging, json, textwrap, statistics, datetime and calendar."""
import calendar, copy, json, logging, random, statistics, sys, textwrap, warnings
from datetime import date, timedelta
from pprint import pprint
from random import Random, shuffle


def attempt(*calls):
    for call in calls:
        try:
            print(repr(call()))
        except ValueError:
            print("ValueError")
        except Exception as fault:
            print(type(fault).__name__)


for seed in (0, 7, -7, True, 2**32, 3**500, 5**9000, "deal", "", "é", 0.5, -2.25):
    g = Random(seed)
    print(g.random(), g.randint(1, 6), g.randrange(10), g.randrange(-5, 50, 7), g.randrange(9, 0, -2))
    print([g.getrandbits(k) for k in (0, 1, 31, 32, 33, 64, 100)], g.randrange(10**30), g.uniform(1, 2.5))
    print(g.choice("abcdef"), g.choice(range(1, 10**9)), g.choices("abc", k=4), g.choices([1, 2, 3], [5, 1, 0.5], k=5))
    print(g.sample(range(21), 3), g.sample(range(22), 3), g.sample("abcdefgh", 8), g.choices("ab", cum_weights=[1, 9]))
g = Random(3)
print([sum(g.sample(range(n), k)) for k in (5, 6, 21, 22) for n in (22, 85, 86, 277, 278, 5000)])
print(sum(g.getrandbits(8) for _ in range(2000)), copy.deepcopy(g).random() == g.random())
random.seed(1)
cards = list(range(13))
shuffle(cards)
print(cards, random.randint(1, 100), random.sample(cards, k=2), random.random())
attempt(lambda: g.choice([]), lambda: g.randint(2, 1), lambda: g.sample([1], 2), lambda: g.sample({1}, 1),
        lambda: g.shuffle((1, 2)), lambda: g.randrange(0, 5, 0), lambda: g.choices("ab", [0, 0]), g.random)

logging.basicConfig(level=logging.INFO, format="%(message)s", stream=sys.stderr)
logging.disable(logging.CRITICAL)
log = logging.getLogger("game")
log.addHandler(logging.NullHandler())
log.setLevel(logging.DEBUG)
print(log.name, log.debug("%s", 1), logging.info("x"), log.isEnabledFor(10), log == logging.getLogger("game"))
warnings.simplefilter("ignore")
warnings.warn("old")
pprint([1, "a"])

data = json.loads(' {"b": [1, -2.5e1, 100000000000000000000, true, null, {}], "a": "\\u00e9\\n\\ud83d\\ude00", "b2": -0} ')
print(data, json.dumps(data), json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":")))
print(json.dumps({1: (), None: [[1], "\x7f\x01\"\\"], 2.5: float("inf"), False: 0}, indent=2))
attempt(lambda: json.dumps({1}), lambda: json.dumps({(1,): 2}))

for text in ("  a\n   b\n \n  c", "\ta\n  b\n", "", "  a\nb", "\n    x\n\t\n  y\n  "):
    print(repr(textwrap.dedent(text)), repr(textwrap.indent(text, "> ")), repr(textwrap.indent(text, "#", len)))

for numbers in ([1, 2, 3], [1, 2], [0.1, 0.2, 0.7], [2, 2.0], [3, 1, 1, 3], [10**30, 2], []):
    attempt(*[lambda f=f: f(numbers) for f in (statistics.mean, statistics.median, statistics.median_low,
                                               statistics.median_high, statistics.mode)])

quarter, day = timedelta(minutes=15), timedelta(1)
for delta in (quarter, -quarter, day, 2 * day + quarter * 3, timedelta(), timedelta(weeks=-1, hours=2)):
    print(delta, repr(delta), delta.days, delta.seconds, delta.total_seconds(), bool(delta), abs(delta), delta < day)
    print(delta // quarter, delta / day, delta % day, divmod(delta, day), delta / 3, date(2000, 3, 1) - delta)
for d in (date(1, 1, 1), date(1900, 2, 28), date(2000, 2, 28), date.fromisoformat("1969-12-31"), date(9999, 12, 31)):
    print(d, repr(d), f"{d}", d.toordinal(), d.weekday(), d.isoweekday(), d.year, d.month, d.day, d - date(2000, 1, 1))
    attempt(lambda: day + d, lambda: d - day, lambda: d.replace(month=2), lambda: date.fromordinal(d.toordinal()) in {d},
            lambda: calendar.monthrange(d.year, d.month), lambda: calendar.isleap(d.year), lambda: d < 1, lambda: d + d)
attempt(lambda: date(2001, 13, 1), lambda: day * 10**10, lambda: day // timedelta(), lambda: day + 1, lambda: 1 / day)

from types import MappingProxyType
from typing import TypedDict

class Hand(TypedDict):
    cards: list
    turn: int

PRICES = MappingProxyType({"a": 1})
print(Hand(cards=[1], turn=0), PRICES["a"], dict(PRICES), len(PRICES), sys.intern("a"))

sieve = bytearray([True]) * 50
sieve[:2] = bytes(2)
for i in range(2, 8):
    sieve[i * i::i] = bytearray(len(range(i * i, 50, i)))
alias, kept = sieve, sieve.copy()
alias += bytes([7])
alias.append(255)
print([n for n, is_prime in enumerate(sieve) if is_prime], sum(kept), sieve.count(1), sieve.index(7), 255 in sieve)
print(list(reversed(sieve[-3:])), sieve[:50] == bytes(kept), sieve > kept, sieve == list(sieve), bool(bytearray()))
print(type(bytes(1) + kept).__name__, len(2 * kept), {bytes([1]): 2}[bytes((1,))], isinstance(sieve, bytes))
def put(key, item):
    row = bytearray([1, 2, 3])
    row[key] = item
    return list(row)
attempt(lambda: put(0, 256), lambda: put(3, 1), lambda: put(0, "a"), lambda: put(slice(0, 3, 2), []), lambda: put(-1, True),
        lambda: put(slice(1), 5), lambda: bytearray(-1), lambda: bytes("a"), lambda: kept + [1], lambda: hash(kept))
