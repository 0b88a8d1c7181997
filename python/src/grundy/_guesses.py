"""Guesses as a request has them: as expressions if they can be, since only those can be proved, or else in a file."""

from collections.abc import Mapping
from typing import NamedTuple

from ._carry import functions
from ._carry.rules import Carried, Function, place_of
from ._compare import Comparison
from ._errors import CarryError, InputError
from ._process import Json
from ._ranges import Expression, Ranges
from ._session import GUESSES_FILE, Session
from ._walk import Arguments


class Argument(NamedTuple):
    """One that a guess is called with."""

    place: int  # among the names of the ranges
    is_spread: bool


class Guesses:
    def __init__(self, session: Session, ranges: Ranges, guesses: Mapping[str, Expression | None]) -> None:
        self._session = session
        self._ranges = ranges
        self._functions = {subject: guess for subject, guess in guesses.items() if callable(guess)}
        self.fields: Json = {"guesses": {}}
        self.files: dict[str, Carried] = {}
        in_file = {}
        for subject, guess in guesses.items():
            try:
                if guess is not None:
                    self.fields["guesses"][subject] = [ranges.expression(guess)]
            except CarryError:
                in_file[subject] = self._functions[subject]
        if in_file:
            self._write_file(in_file)

    def _write_file(self, guesses: Mapping[str, Function]) -> None:
        """Grundy calls each subject with the position's arguments, and then the swept settings."""
        carried = self.files[GUESSES_FILE] = Carried(guesses, classes=self._session.decoder.classes.values())
        star, swept = self._ranges.star, len(self._ranges.first_settings)
        for subject, guess in guesses.items():
            carried.writer.add("", f"def {subject}(*_given):")
            if star is not None:
                end = f"len(_given) - {swept}"
                carried.writer.add(f"    _given = (*_given[:{star}], _given[{star}:{end}], *_given[{end}:])")
            arguments = ", ".join("*" * a.is_spread + f"_given[{a.place}]" for a in self._arguments(guess))
            carried.writer.add(f"    return {carried.names[subject]}({arguments})")
        self.fields |= {"with": GUESSES_FILE, "with_source": carried.writer.text}

    def _arguments(self, guess: Function) -> list[Argument]:
        """Its parameters go by their names if every one can, and otherwise by their order, as an expression's do."""
        names, star = self._ranges.names, self._ranges.star
        parameters = [p for p in functions.signature(guess).parameters.values() if p.kind <= p.VAR_POSITIONAL]
        if all(p.name in names and p.kind is not p.VAR_POSITIONAL for p in parameters):
            return [Argument(names.index(p.name), False) for p in parameters]
        named = [p for p in parameters if p.kind is not p.VAR_POSITIONAL]
        if unfilled := [p.name for p in named[len(names) :] if p.default is p.empty]:
            fix = f"choose from {', '.join(names)}"
            raise InputError(f"nothing is there to fill the parameter {unfilled[0]}", fix, place_of(guess))
        count = len(names) if len(named) < len(parameters) else min(len(named), len(names))
        return [Argument(place, place == star and place >= len(named)) for place in range(count)]

    def compare(self) -> None:
        """Holds Grundy's copy of each function against the real one."""
        if not self._functions or not self._session.compares:
            return
        examples = self._ranges.examples()
        for subject, guess in self._functions.items():
            roots = [self._called_with(guess, example) for example in examples]
            Comparison(Carried({subject: guess})).run(self._session.trace, roots, through_start=False, single=True)

    def _called_with(self, guess: Function, example: Arguments) -> Arguments:
        star = self._ranges.star
        grouped = example if star is None else (*example[:star], example[star:])
        values = (*grouped, *self._ranges.first_settings)
        known = [a for a in self._arguments(guess) if a.place < len(values)]  # an example may leave out defaults
        return tuple(item for a in known for item in (values[a.place] if a.is_spread else [values[a.place]]))
