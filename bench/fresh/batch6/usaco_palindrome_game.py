"""Take a number of stones that is a palindrome."""
def moves(n):
    for x in range(1, n + 1):
        if str(x) == str(x)[::-1]:
            yield n - x
