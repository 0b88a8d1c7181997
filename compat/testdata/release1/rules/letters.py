"""Erase the first letter of a word, or all the copies of its last letter."""

def moves(word: str):
    if word:
        yield word[1:]
        yield word.replace(word[-1], "")
