"""Runs inside the sandbox: call.py PROJECT FILE CALL. Writes the call's value to the channel."""

import importlib
import importlib.machinery
import importlib.util
import os
import sys
import types

CHANNEL_OUT = 4
LONGEST_VALUE = 65536


def load(project: str, path: str) -> types.ModuleType:
    """As a part of its package if it has one, so that its relative imports work."""
    folder = root = os.path.dirname(path)
    while root.startswith(project) and os.path.isfile(os.path.join(root, "__init__.py")):
        root = os.path.dirname(root)
    sys.path[:0] = [root, project, os.path.join(project, "src")]
    parts = os.path.splitext(os.path.relpath(path, project if root == folder else root))[0].split("/")
    name = ".".join(parts[:-1] if parts[-1] == "__init__" else parts)
    if root != folder and path.endswith(".py") and parts[0] not in sys.modules:
        return importlib.import_module(name)
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    return module


def main(project: str, path: str, call: str) -> None:
    os.chdir(project)
    sys.argv = [path]
    # assay-ignore dynamic-eval: running the code is the job, and this is the sandbox
    value = eval(compile(call.strip(), "<call>", "eval"), vars(load(project, path)))
    if isinstance(value, types.CoroutineType):
        value = importlib.import_module("asyncio").run(value)
    text = repr(value)
    with open(CHANNEL_OUT, "w", encoding="utf-8", errors="replace") as channel:
        channel.write(text[:LONGEST_VALUE] + "…" * (len(text) > LONGEST_VALUE))


def report(error: Exception) -> None:
    import traceback

    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [f for f in told.stack if f.filename != __file__ and "importlib" not in f.filename]
    sys.exit("".join(told.format()).rstrip())


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as caught:
        report(caught)
