"""Plans, as the command's JSON gives them."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Union

from ._command import Caller, Error

Items = Union[str, Iterable[object]]
"""A request or features: the text that one would type, or its items."""

FilePath = Union[str, "os.PathLike[str]"]


def _text(items: Items) -> str:
    if isinstance(items, str) or not isinstance(items, Iterable):
        return str(items)
    return "\n".join(map(str, items))


def _options(values: dict[str, Items | FilePath | bool | None]) -> tuple[str, ...]:
    """The command's options for `values`. One that is None, False or empty is left out."""
    words = []
    for name, value in values.items():
        if isinstance(value, bool):
            words += [f"--{name}"] if value else []
        elif isinstance(value, os.PathLike):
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
        more = _options({"x-supports": supports, "requires": requires, "allow-empty": True})
        return _plan_for(replace(self._query, options=self._query.options + more))

    def serves(self, gpu: Items) -> bool:
        """Whether this plan holds code that runs on `gpu`, or on all of several."""
        return bool(json.loads(self._query.ask(f"--x-serves={_text(gpu)}")))

    def verify(self, path: FilePath) -> str:
        """Raises Error unless the code in `path` runs on each of this plan's GPUs.

        `path` is anything that `gencode check` reads, and the result is that command's report.
        """
        if not self:
            raise Error(f'The plan is empty, so there is no GPU to check "{path}" for.')
        gpus = " ".join(self._capabilities)
        arguments = ["check", f"--for={gpus}", "--x-just-built", "--", str(Path(path).absolute())]
        return self._query.caller.call(arguments)


def _plan_for(query: _Query) -> Plan:
    answer = query.ask("--format=json")
    if not answer:
        return Plan(query)
    document = json.loads(answer)
    return Plan(
        query,
        tuple(document["flags"]),
        tuple(document["architectures"]),
        tuple(document["torch_list"]),
        tuple(dict.fromkeys(row["capability"] for row in document["plan"])),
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
    suffix: str | None = None,
    ptx: str | None = None,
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
            "suffix": suffix,
            "ptx": ptx,
            "minimal": bool(minimal),
            "strict": bool(strict),
            "compress": bool(compress),
            "supports": supports,
            "requires": requires,
            "except": except_,
            "as-listed": bool(as_listed),
            "ptx-only": bool(ptx_only),
            "allow-empty": bool(allow_empty),
            "catalog": catalog,
        }
    )
    plan = _plan_for(_Query(Caller(), options, () if request is None else (_text(request),)))
    for remark in plan._remarks:
        print(f"gencode: {remark}", file=sys.stderr)
    return plan
