"""Writes live functions, with all that they use, as one rule file.

Only the bodies of functions come from source text. Everything else is written from the objects as they are now, so it
does not matter in which cell or module a thing was made, or how often.

    writer.py      the file as it grows: its names, and what is still to be defined
    rules.py       which functions play which part
    source.py      finds the text of a function, and makes sure that it is the text that was compiled
    scopes.py      finds the names that a function takes from outside
    functions.py   writes a function, with those names changed where two would clash
    text.py        edits its body, and keeps each line's place
    classes.py     writes a class
    values.py      writes any other value
    origins.py     tells the user's own things from the standard library's and from other packages'
    expressions.py writes a short function as one expression, for a guess or a condition
"""
