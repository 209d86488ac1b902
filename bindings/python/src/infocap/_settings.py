"""Keyword options. Each C setter of one value is an option of the same name."""

import difflib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np

from ._arguments import listed, vector
from ._call import call
from ._errors import OptionError
from ._library import SIGNATURES, Handle


@cache
def setters(noun: str) -> frozenset[str]:
    """The setters of infocap_NOUN that take one value, or one array and its length."""
    found = set()
    for name, signature in SIGNATURES.items():
        owner, _, option = name.partition("_set_")
        kinds = [parameter.kind for parameter in signature.parameters[2:]]
        is_array = len(kinds) == 2 and kinds[0] != "const char*" and kinds[0].endswith("*")
        if owner == noun and (len(kinds) == 1 or is_array):
            found.add(option)
    return frozenset(found)


def check_options(function: str, options: Iterable[str], known: frozenset[str]) -> None:
    for option in options:
        if option not in known:
            close = difflib.get_close_matches(option, known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(sorted(known))}"
            raise OptionError(f"{function}() has no option {option!r}; {hint}")


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def set_option(handle: Handle, option: str, value: Any) -> None:
    name = f"{handle.noun}_set_{option}"
    parameters = SIGNATURES[name].parameters[2:]
    if len(parameters) == 1:
        call(name, handle, value)
    elif parameters[0].kind == "const char**":
        texts = [str(item) for item in listed(value)]
        call(name, handle, texts, len(texts))
    else:
        numbers = vector(option, value)
        call(name, handle, numbers, np.size(numbers))


def configure(handle: Handle, options: Mapping[str, Any], known: frozenset[str]) -> Handle:
    """Sets those of the options that are `known` and not None, in their order."""
    for option, value in options.items():
        if value is not None and option in known:
            set_option(handle, option, value)
    return handle


def new_settings(noun: str, options: Mapping[str, Any], *arguments: Any) -> Handle:
    return configure(call(noun + "_new", *arguments), options, setters(noun))
