"""C contexts, with their limits, progress and Ctrl-C."""

import ctypes
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any

from ._arguments import choice, integer
from ._errors import BY_STATUS, Error, OptionError
from ._library import ENUMS, decode, enum_name, handle_type, lib

Progress = Callable[[float], object]

CALL_OPTIONS = frozenset({"threads", "memory_limit", "vector_level", "progress"})

# How the library's messages and notices spell a setting.
SPELLINGS = {
    b"OPTION": b"$n=",
    b"CHOICE": b'$n="$v"',
    b"SWITCH": b"$n=True",
    b"STEP": b"$n()",
    b"ENTRY": b'$n={"$k": $v}',
    b"NO_ENTRY": b'$n={"$k": None}',
    b"EMPTY": b"$n=[]",
    b"TABLE": b"the data frame",
    b"FIRST_ROW": b"0",
}

_Rules = ctypes.c_char_p * len(SPELLINGS)
_ContextHandle = handle_type("context")
_Callback = ctypes.CFUNCTYPE(None, ctypes.c_double)  # the unused second argument is left off


class Context:
    """Serves one call at a time, and waits in `idle` between calls."""

    def __init__(self) -> None:
        self.handle = _ContextHandle()
        if lib.context_new(ctypes.byref(self.handle)):
            raise MemoryError
        rules = _Rules(*SPELLINGS), _Rules(*SPELLINGS.values())
        lib.context_spell_settings(self.handle, *rules, len(SPELLINGS))
        self.best_level = lib.context_vector_level(self.handle)
        self.prepared: tuple[Any, ...] = ()
        self.progress: Progress | None = None
        self.raised: BaseException | None = None
        watcher = self._watch()
        next(watcher)
        self._callback = _Callback(watcher.send)

    def _watch(self) -> Generator[None, float, None]:
        """Receives the library's progress, which is when Python gets to run signal handlers.

        A function would raise KeyboardInterrupt before reaching its `try`, and ctypes would
        swallow that. A generator resumes inside the `try`, so no call needs a second thread.
        """
        try:
            while True:
                fraction = yield
                if self.progress:
                    self.progress(fraction)
        except GeneratorExit:
            return
        except BaseException as error:
            self.raised = error
            lib.context_cancel(self.handle)
        while True:
            yield

    def prepare(self, options: dict[str, Any]) -> None:
        get = options.get
        thread = threading.get_ident()
        wanted = (get("threads"), get("memory_limit"), get("vector_level"), get("progress"), thread)
        if wanted == self.prepared:
            return
        self._set_limits(*wanted[:3])
        self.progress = get("progress")
        # Only the main thread gets signals. Others need not compete for the GIL.
        watched = self.progress is not None or thread == threading.main_thread().ident
        lib.context_set_progress(self.handle, self._callback if watched else None, None)
        self.prepared = wanted

    def _set_limits(self, threads: Any, memory_limit: Any, vector_level: Any) -> None:
        level = self.best_level
        if vector_level is not None:
            level = choice("vector_level", ENUMS["vector_level"], vector_level)
        status = (
            lib.context_set_threads(self.handle, integer("threads", threads or 0, 2**31))
            or lib.context_set_memory_limit(self.handle, integer("memory_limit", memory_limit or 0))
            or lib.context_set_vector_level(self.handle, level)
        )
        if status:
            raise self.error(status)

    def error(self, status: int) -> Error:
        message = lib.context_message(self.handle) or lib.status_text(status)
        error = BY_STATUS[enum_name("status", status)](decode(message))
        error.settings = tuple(decode(lib.context_settings(self.handle)).split())
        return error


idle: list[Context] = []


def vector_level() -> str:
    """The best vector instructions of this processor: "baseline", "avx2" or "avx512"."""
    return enum_name("vector_level", Context().best_level)


@contextmanager
def progress_function(progress: Progress | bool | None) -> Iterator[Progress | None]:
    """Makes a function of the `progress` option, and calls it with 1 after a success."""
    if progress is True:
        from tqdm.auto import tqdm

        with tqdm(total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
            yield lambda fraction: bar.update(int(100 * fraction) - bar.n)
            bar.update(100 - bar.n)
    elif callable(progress):
        yield progress
        progress(1.0)
    elif not progress:
        yield None
    else:
        raise OptionError(f"progress must be True or a function, not {progress!r}")
