"""Outside the platform folders, the library and the command keep to what every system has."""

import re

import pytest
from gates import ROOT

HEADERS = (
    "errno|float|inttypes|limits|math|signal|stdalign|stdarg|stdatomic|stdbool|stddef|stdint|stdio"
    r"|stdlib|string|time|getopt|cblas|lapacke|infocap/\w+"
)
CALLS = (
    r"memmem|memrchr|mempcpy|stpn?cpy|strsep|strn?dup|strn?casecmp|strchrnul|strverscmp|strptime"
    r"|timegm|getline|v?asprintf|fmemopen|open_memstream|fopencookie|realpath|fileno|clock_gettime"
    r"|(strto\w+|\w*printf)_l|\w+_unlocked|(lgamma|qsort|strtok|strerror|gmtime)_r"
    r"|fopen|rename|remove"  # on Windows, these take no UTF-8
)
FAULTS = {
    "a header that not every system has": rf"#include <(?!({HEADERS})\.h>).*",
    "a call that not every system has": rf"\b({CALLS})\((?!\)).*",
    "a format that Windows lacks": r'"(%m|%\d\$)"',
    "a condition that is no include guard": r"#\s*(el)?if(?!ndef \w+_H\n).*",
    "a type of 32 bits on Windows": r"(?<!long )\blong\b(?! long| double)|%l[dux]",
}
WORDS = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def faults(source):
    """Comments do not count, nor texts unless they are formats."""
    code = WORDS.sub(
        lambda words: " ".join(f'"{f}"' for f in re.findall(r"%m|%\d\$|%l[dux]", words[0])), source
    )
    found = {fault: re.search(pattern, code) for fault, pattern in FAULTS.items()}
    return [f"{fault}: {match[0]}" for fault, match in found.items() if match]


def test_the_sources_are_portable():
    files = [*ROOT.glob("lib/**/*.[ch]"), *ROOT.glob("examples/cli/**/*.[ch]")]
    found = {str(f): faults(f.read_text()) for f in files if f.parent.name != "platform"}
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("#include <unistd.h>", 1),
        ('strsep(&rest, ",");', 1),
        ('fail("cannot read: %m");', 1),
        ("#ifdef _WIN32", 1),
        ("#ifndef __x86_64__\n", 1),
        ("#ifndef IC_TEXT_H\n", 0),
        ("unsigned long count;", 1),
        ('#include <math.h>\n/* As memmem(a). */ long long n = ic_remove("too long, %lld");', 0),
    ],
)
def test_a_fault_is_found(source, count):
    assert len(faults(source)) == count
