"""The base of every saved value, and field types that read input as people type it."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped

T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_CONTROL_IN_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_MOST_KEYS = 200


class Saved(BaseModel):
    """A frozen value that keeps the keys it does not know, so that a save never drops them."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    def but(self, /, **changes: Any) -> Self:
        """An unchecked copy. Copies share their dicts, so never mutate one."""
        return self.model_copy(update=changes)

    def checked(self, since: Self | None = None) -> Self:
        """A validated copy. Validators may skip what is the same as in `since`, a value checked earlier."""
        return self.model_validate({**self.__dict__, **(self.model_extra or {})}, context=since)


S = TypeVar("S", bound=Saved)


def fold(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a whole number, not {str(value).lower()}")
    return value


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text).strip()


def printable(text: str, most: int = 40) -> str:
    """Any text, made fit to quote in a message of one line."""
    return _CONTROL.sub(" ", clipped(text, most)).encode(errors="replace").decode()


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text


def _lines(text: str) -> str:
    if text.isprintable():  # most are, and a journal has tens of thousands
        return text
    return _CONTROL_IN_TEXT.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))


def _fold_keys(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if len(value) > _MOST_KEYS:
        raise ValueError(f"has more than {_MOST_KEYS} entries")
    refuse_repeats(one_line(str(key)) for key in value)
    return {fold(key): item for key, item in value.items()}


class AtMost:
    def __init__(self, most: int) -> None:
        self.most = most

    def __call__(self, value: Any) -> Any:
        if isinstance(value, list | tuple) and len(value) > self.most:
            raise ValueError(f"has {len(value):,} entries; the limit is {self.most:,}")
        return value


def at_most(most: int) -> BeforeValidator:
    """Limit a list, before any time is spent on its items."""
    return BeforeValidator(AtMost(most))


def refuse_repeats(names: Iterable[str], what: str = "") -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise ValueError(f"has {what}“{printable(name)}” twice")
        seen.add(name.casefold())


def bounds(annotation: Any) -> tuple[int, int] | None:
    """The least and the most that the numbers within a type may be."""
    for part in get_args(annotation):
        if isinstance(part, FieldInfo):
            least = [each.ge for each in part.metadata if hasattr(each, "ge")]
            most = [each.le for each in part.metadata if hasattr(each, "le")]
            if least and most:
                return least[0], most[0]
        elif inner := bounds(part):
            return inner
    return None


def _named_once(items: tuple[Any, ...]) -> tuple[Any, ...]:
    refuse_repeats(item.name for item in items)
    return items


def with_unknown_keys(new: S, old: S | None) -> S:
    """`new`, with the unknown keys of `old` put back: an editor sends only the keys that it knows."""
    if not old or not old.model_extra:
        return new
    return new.but(**(old.model_extra | (new.model_extra or {})))


def replaced(items: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    return tuple(new if item is old else item for item in items)


def in_order(entries: Mapping[str, T], order: Iterable[str]) -> dict[str, T]:
    """The entries in `order`, then the others alphabetically, so that files diff well."""
    first = {key: entries[key] for key in order if key in entries}
    return first | {key: entries[key] for key in sorted(entries) if key not in first}


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[: limits.SHORT_NAME]


def unused_id(wanted: str, taken: Iterable[str]) -> str:
    used = {name.casefold() for name in taken}
    numbered = (f"{wanted[: limits.ID - 4]}-{number}" for number in range(2, len(used) + 3))
    return next(candidate for candidate in (wanted, *numbered) if candidate.casefold() not in used)


def unused_name(wanted: str, taken: Iterable[str], most: int) -> str:
    used = {name.casefold() for name in taken}
    numbered = (f"{wanted[: most - 5]} ({number})" for number in range(2, len(used) + 3))
    return next(name for name in (wanted, *numbered) if name.casefold() not in used)


Folded = BeforeValidator(fold)
FoldedKeys = BeforeValidator(_fold_keys)
Whole = BeforeValidator(_not_a_flag)
OneLine = AfterValidator(one_line)
Filled = AfterValidator(_filled)
Lines = AfterValidator(_lines)
NamedOnce = AfterValidator(_named_once)

Id = Annotated[str, Field(max_length=limits.ID), Folded, OneLine, Filled]
Name = Annotated[str, Field(max_length=limits.NAME), OneLine, Filled]
ShortName = Annotated[str, Field(max_length=limits.SHORT_NAME), OneLine, Filled]
OptionalName = Annotated[str, Field(max_length=limits.NAME), OneLine]
Sentence = Annotated[str, Field(max_length=limits.MOTIVATION), OneLine]
Remark = Annotated[str, Field(max_length=limits.REMARK), OneLine]
Notes = Annotated[str, Field(max_length=limits.NOTES), Lines]

Small = Annotated[int, Field(ge=0, le=limits.CONVICTION), Whole]
Count = Annotated[int, Field(ge=0, le=limits.BAG), Whole]
Tally = Annotated[int, Field(ge=0, le=limits.COUNTER), Whole]
Supply = Annotated[int, Field(ge=0, le=limits.SUPPLY), Whole]
Target = Annotated[int, Field(ge=0, le=limits.TARGET), Whole]
Total = Annotated[int, Field(ge=-limits.TOTAL, le=limits.TOTAL), Whole]
Average = Annotated[float, Field(ge=-limits.TOTAL, le=limits.TOTAL)]
Worth = Annotated[int, Field(ge=-limits.WORTH, le=limits.WORTH), Whole]
Bonus = Annotated[int, Field(ge=-limits.BONUS, le=limits.BONUS), Whole]
Change = Annotated[int, Field(ge=-limits.COUNTER, le=limits.COUNTER), Whole]
Day = Annotated[int, Field(ge=1, le=limits.DAY), Whole]
Counts = Annotated[dict[Id, Count], FoldedKeys]
