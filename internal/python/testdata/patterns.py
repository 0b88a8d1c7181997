"""The module re."""
import re
from itertools import product

print([m.start() for m in re.finditer(r"(?=\+\+)", "+++-++")], re.sub(r"(.)\1{2,}", "", "aaabbbbcc"))
print(re.findall(r"\d+", "a12 ٣4"), re.findall(r"(a)|b", "ab"), re.findall(r"(\w)=(\d)?", "a=1 b="))
print(re.split(r",\s*", "a, b,c"), re.split(r"(-)|\+", "a-b+c"), re.split("", "ab"), re.split(",", "a,b,c", maxsplit=1))
print(re.sub("x*", "-", "axbc"), re.subn("a", "b", "aaa", count=2), re.sub("a", "b", "aa", -1))
print(re.sub(r"\d", lambda m: str(int(m[0]) * 2), "é1 5"), re.sub("a", lambda m: None, "bab"))
print(repr(re.sub(r"(?P<x>a)(b)?", r"[\2\g<x>\g<0>\n\-\\\101\0]", "ab a")), re.escape("a+b é_(1)\n"))

m = re.search(r"(?P<first>\w)(x)?(?P<last>\w)", " éb c")
print(m, m.group(), m.group(1, "last", 2), m["first"], m.groups(), m.groups(""), m.groupdict(), m.expand(r"\3\1"))
print(m.span(), m.start(2), m.end("last"), m.string, m.pos, m.endpos, m.re.groups, dict(m.re.groupindex), bool(m))
p = re.compile("^a|b$", re.I | re.M)
print(p, p.pattern, int(p.flags), p == re.compile("^a|b$", re.M | re.I), re.compile(p) is p, isinstance(p, re.Pattern))
print(p.findall("Ab\naB\n"), p.match("xa", 1), p.search("abc", 1, 2), p.search("ab", 2, 1), p.fullmatch("ab", -5, 1))

# Each pattern is tried on every short text.
texts = ["".join(letters) for length in range(4) for letters in product("ab\n", repeat=length)] + ["A_ é-1]", "a{,}"]
for pattern in [
    "", "|a", "a??", "a*?b", "(a|ab)(b?)", "(?:(a)|b)+", r"(a)?\1", r"(?P<n>.)(?P=n)", r"(a)?(?(1)b|\n)", "a$", r"a\Z",
    "(?m)^.", "(?m)$", "(?s).", r"\b", r"\B", r"(?a)\w", r"\W", r"[^\W\d]", r"[\s\d]", r"[\S]", "[]a]", "[^]]", "[a-]",
    r"[\w-]", "(?<=a)b", "(?<!a).", "(?<=(.){2})", "(?>a*)a", "a*+b", "a{2}", "a{,}", "a{,1}", "a{}", "a{", r"\x61\142",
    "(?i)a", "(?i)a(?-i:b)", "(?i:[^A])", "(?x) a b # comment", r"(?x)[ ]|\ ", "a(?#comment)+", "(?!a)(?=(.))",
]:
    p = re.compile(pattern)
    spans = lambda m: m and [m.span(group) for group in range(p.groups + 1)]
    found = [(spans(p.match(s)), spans(p.fullmatch(s)), [spans(m) for m in p.finditer(s)]) for s in texts]
    print(pattern, sum(i * ord(c) for i, c in enumerate(repr(found))), found[-2][2])

for pattern in ["++", "a**", "(", ")", "[a", "[b-a]", r"[\d-a]", "\\", r"\q", r"\1", r"(a\1)", "(?<=a+)", "a(?i)", "(?<n>a)",
                "(?P<1>a)", "(?P<a>)(?P<a>)", "(?P=a)", "a{2,1}", r"\x6", "^*", r"\p{L}", r"\z", "(?(2)a)", r"\400"]:
    try:
        print(pattern, re.compile(pattern))
    except re.error:
        print(pattern, "is refused")
for fault in [lambda: re.sub("a", r"\1", ""), lambda: re.sub("a", r"\g<x>", "a"), lambda: re.sub("a", r"\q", "a"),
              lambda: re.match("a", ["a"]), lambda: re.match(1, "a"), lambda: m.group(4), lambda: m["other"],
              lambda: re.match(p, "a", re.I), lambda: re.sub("a", lambda m: 1, "a")]:
    try:
        fault()
    except Exception as error:
        print(type(error).__name__)
print(len(re.fullmatch("(?:a|bc)*", "abc" * 50_000)[0]))  # this outgrows the first stack
