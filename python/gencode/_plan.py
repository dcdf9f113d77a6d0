"""Plans, as the command's JSON gives them."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Union

from ._command import Caller, Error

Items = Union[str, Iterable[object]]
"""A request or features: the text that one would type, or its items."""

FilePath = Union[str, "os.PathLike[str]"]


def _text(items: object) -> str:
    if isinstance(items, str) or not isinstance(items, Iterable):
        return str(items)
    listed = list(items)
    # The pair that torch.cuda.get_device_capability() returns. No arch has a number below 20.
    if len(listed) == 2 and all(isinstance(part, int) and 0 <= part < 20 for part in listed):
        return f"{listed[0]}.{listed[1]}"
    return "\n".join(map(_text, listed))


def _switches(values: dict[str, object]) -> tuple[str, ...]:
    return tuple(f"--{name}" for name, value in values.items() if value)


def _options(values: dict[str, Items | FilePath | None]) -> tuple[str, ...]:
    """The command's options for `values`. One that is None or empty is left out."""
    words = []
    for name, value in values.items():
        if isinstance(value, bool):
            raise Error(f"{name} takes a value, and not {value}.")
        if isinstance(value, os.PathLike):
            words.append(f"--{name}={os.fspath(value)}")
        elif value is not None and (text := _text(value)):
            words.append(f"--{name}={text}")
    return tuple(words)


@dataclass(frozen=True)
class _Query:
    caller: Caller
    options: tuple[str, ...]
    operands: tuple[str, ...]

    def ask(self, *more: str) -> str:
        return self.caller.call(["flags", *self.options, *more, "--", *self.operands])


@dataclass(frozen=True, repr=False)
class Plan:
    """What to build. It is false if that is nothing. Get one from `select`."""

    _query: _Query = field(compare=False)
    _flags: tuple[str, ...] = ()
    _architectures: tuple[str, ...] = ()
    _torch_list: tuple[str, ...] = ()
    _capabilities: tuple[str, ...] = ()
    _toolkit: tuple[str, ...] = field(default=(), compare=False)
    _remarks: tuple[str, ...] = field(default=(), compare=False)

    @property
    def nvcc_flags(self) -> list[str]:
        """The flags for the compiler. The list is yours to change."""
        return list(self._flags)

    @property
    def architectures(self) -> list[str]:
        """The images as CMake names them, such as `90a-real`."""
        return list(self._architectures)

    @property
    def torch_list(self) -> str:
        """The value for TORCH_CUDA_ARCH_LIST."""
        return ";".join(self._torch_list)

    def __bool__(self) -> bool:
        return bool(self._architectures)

    def __repr__(self) -> str:
        return f"<gencode.Plan {' '.join(self._architectures) or 'of nothing'}>"

    def narrow(self, supports: Items | None = None, requires: Items | None = None) -> Plan:
        """The part of this plan for code that `supports` those archs and `requires` features."""
        more = (*_options({"x-supports": supports, "requires": requires}), "--allow-empty")
        return _plan_for(replace(self._query, options=self._query.options + more))

    def serves(self, gpu: Items) -> bool:
        """Whether this plan holds code that runs on `gpu`, or on all of several."""
        return bool(json.loads(self._query.ask(f"--x-serves={_text(gpu)}")))

    def verify(
        self,
        path: FilePath,
        *,
        driver: str | int | None = None,
        allow_partial: bool = False,
        allow_dispatch: bool = False,
        kernels: str | Iterable[str] = (),
        against: FilePath | None = None,
        exact: bool = False,
        sizes: bool = False,
        quick: bool = False,
    ) -> str:
        """Raises Error unless the code in `path` runs on each of this plan's GPUs.

        `path` is anything that `gencode check` reads, the keywords are that command's options, and
        the result is its report.
        """
        if not self:
            raise Error(f'The plan is empty, so there is no GPU to check "{path}" for.')
        shared = (
            *_options({"driver": None if driver is None else str(driver)}),
            *_switches(
                {"allow-partial": allow_partial, "allow-dispatch": allow_dispatch, "quick": quick}
            ),
        )

        def check(gpus: Iterable[str], *options: str) -> str:
            words = ["check", *_options({"for": gpus}), "--x-just-built", *shared, *options]
            return self._query.caller.call([*words, "--", str(Path(path).absolute())])

        if exact:
            check(self._architectures, "--exact", *self._toolkit)
        globs = [kernels] if isinstance(kernels, str) else kernels
        more = [*(f"--kernels={glob}" for glob in globs), *_switches({"sizes": sizes})]
        report = check(self._capabilities, *more)
        if against is not None:
            report += check((), f"--against={Path(against).absolute()}")
        return report


def _plan_for(query: _Query) -> Plan:
    answer = query.ask("--format=json")
    if not answer:
        return Plan(query)
    document = json.loads(answer)
    compiler = document["compiler"]
    return Plan(
        query,
        tuple(document["flags"]),
        tuple(document["architectures"]),
        tuple(document["torch_list"]),
        tuple(dict.fromkeys(row["capability"] for row in document["plan"])),
        _options({"compiler": compiler["path"]}) or (f"--cuda={compiler['toolkit']}",),
        (
            *(f"note: {note}" for note in document["notes"]),
            *(f"warning: {warning}" for warning in document["warnings"]),
            *(f"note: left out {row['item']}: {row['why']}" for row in document["left_out"]),
        ),
    )


def select(
    request: Items | None = None,
    *,
    default: Items | None = None,
    fallback: Items | None = None,
    compiler: FilePath | None = None,
    cuda: str | None = None,
    suffix: str | Literal[False] | None = None,
    ptx: str | Literal[False] | None = None,
    minimal: bool = False,
    strict: bool = False,
    compress: bool = False,
    supports: Items | None = None,
    requires: Items | None = None,
    except_: Items | None = None,
    as_listed: bool = False,
    ptx_only: bool = False,
    allow_empty: bool = False,
    catalog: FilePath | None = None,
) -> Plan:
    """The plan for `request`. Without one it is the builder's, or `default`, or this machine's.

    The keywords are the options of `gencode flags`. Its notes and warnings go to stderr.
    """
    options = _options(
        {
            "default": default,
            "fallback": fallback,
            "compiler": compiler,
            "cuda": cuda,
            "suffix": "none" if suffix is False else suffix,
            "ptx": "none" if ptx is False else ptx,
            "supports": supports,
            "requires": requires,
            "except": except_,
            "catalog": catalog,
        }
    ) + _switches(
        {
            "minimal": minimal,
            "strict": strict,
            "compress": compress,
            "as-listed": as_listed,
            "ptx-only": ptx_only,
            "allow-empty": allow_empty,
        }
    )
    plan = _plan_for(_Query(Caller(), options, () if request is None else (_text(request),)))
    for remark in plan._remarks:
        print(f"gencode: {remark}", file=sys.stderr)
    return plan
