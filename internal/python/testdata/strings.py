s = "Hello, wörld! a,b,,c "
print(s[1], s[-3], s[8], s[::-1], s[2:9:2], s[100:], len(s), list(s[7:10]), "ö" in s, s * 0, 2 * "ab", "a" < "ab" < "b")
print(s.split(), s.split(","), s.split(",", 1), s.rsplit(",", 1), s.rsplit(None, 1), " a  b ".split(None, 1), "".split(), "".split(","), "a\r\nb\n\nc".splitlines(), "a\nb".splitlines(True))
print(s.find("l"), s.rfind("l"), s.find("l", 4), s.find("", 99), s.index("d"), s.count("l", 3), s.count(""), s.startswith(("x", "He")), s.endswith("o", 0, 5), s.find("z"))
print(s.upper(), s.lower(), s.title(), s.swapcase(), s.capitalize(), s.strip(), s.strip("H c"), s.lstrip("He"), s.rstrip(), s.replace("l", "L", 2), "ab".replace("", "-"), "ß".upper())
print(s.partition(","), s.rpartition(","), s.partition("?"), s.rpartition("?"), s.removeprefix("He"), s.removesuffix(" "), "-".join("abc"), "".join(map(str, [1, 2])))
print(["ab".center(n, "*") for n in range(7)], "a".center(4), "a".ljust(3, "."), "a".rjust(3), "-5".zfill(4), "5".zfill(-1))
print([(t.isdigit(), t.isalpha(), t.isalnum(), t.isspace(), t.isupper(), t.islower(), t.istitle()) for t in ("", "12", "aB", "A1", " \t", "Ab Cd")])
print("abc".translate(str.maketrans("ab", "ba", "c")), "abc".translate(str.maketrans({"a": "xx", 98: None})), ord("é"), chr(9731), str.upper("x"))
print(repr("it's"), repr('"\''), repr("\t\n\x00\x7f\xa0é\\"), ascii("é☃"), "\101\x42\u0043\d"[:4], r"\n", "a" "b" f"{1}", """x
y""")
n, x, w = 1234567, -3.14159, 8
print(f"{n:,} {n:_x} {n:#b} {n:012,} {n:+10d} {n:<10}| {n:^11} {n:*>12} {-n:=10} {255:#06X} {65:c} {True} {True:d} {None!s:>5} {'a'!r} {{}} {n = } {w=:03}")
print(f"{x:.2f} {x:{w}.{w - 5}f} {x:e} {x:10.3g} {x:.1%} {x:08.2f} {1e21:g} {0.00001:g} {100.0:.3} {1.0:.3} {n:,.1f} {2.5:>6} {float('inf'):5} {'abc':.2} {'a':>3} {'a':03} {[1, 2][0]} {n if n else 0} {n!=1}")
print("%d %5s|%-5s|%05d %x %.2f %r %c%c %% %+d %*d %.3s %5.1e %i" % (3.7, "a", "b", -42, 255, x, "q", 65, "z", 1, 4, 2, "abcdef", x, True), "%(a)s" % {"a": (1, 2)}, "%s" % [1], "%s" % ((1, 2),))
print("{} {} {k}".format(1, 2, k=3), "{1}{0}{1}".format("a", "b"), "{0[1]} {0[0]!r:>{1}} {{x}}".format(["a", "b"], 5), format(5, "08b"), format(1.5))
print(1, 2, sep="-", end="!\n")
print(str(None), str((1,)), str(()), [], {}, set(), {1: "a"}, frozenset({1}), frozenset(), str(10**25), int, type("a").__name__)
名前 = "ｘ"
print(名前)
