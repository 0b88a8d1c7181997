from datetime import date, timedelta

for d in (date(1001, 1, 1), date(1969, 12, 31), date(2024, 2, 29), date(2024, 6, 2), date(9999, 12, 31)):
    print(d.strftime("%a %A %b %h %B|%d %e %j %m %y %Y|%c|%D %x %F|%H %I %M %S %p %R %T %X %f|%z%Z|100%%d"))
    print(f"{d:%d %b}", format(d, "Jan 2 é %-d/%-m %-j %-e %-H %-y"), "{:%A}".format(d), f"{d:>12}", repr(d.strftime("")))
for year in range(2015, 2026):
    print([(date(year, 1, 1) + timedelta(days=n)).strftime("%u%w %U %W %G-%V") for n in (-2, -1, 0, 1, 3, 6)])
print(date(7, 3, 4).strftime(format="%d %B %y"))
try:
    date(2000, 1, 1).strftime(3)
except TypeError:
    print("TypeError")
