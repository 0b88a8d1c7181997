def losing(n):
    return n % 7 < 2
