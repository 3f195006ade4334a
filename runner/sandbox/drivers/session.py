"""Runs inside the sandbox, as a session's interpreter. runner/session.c has the protocol."""

import ast
import linecache
import os
import resource
import signal
import sys
import types

CHANNEL_IN, CHANNEL_OUT = 3, 4
LONGEST_VALUE = 65536


class Session:
    def __init__(self) -> None:
        self.module = types.ModuleType("__main__")
        self.process = os.getpid()
        self.calls = 0
        self.is_running = False
        self.seconds = 0.0
        self.streams = (sys.stdout, sys.stderr)

    def interrupt(self, *_: object) -> None:
        """A signal that comes too late for its call must not end the session."""
        if self.is_running:
            raise KeyboardInterrupt

    def evaluate(self, code: str) -> str:
        self.calls += 1
        name = f"<call {self.calls}>"
        linecache.cache[name] = (len(code), None, code.splitlines(True), name)
        linecache.cache.pop(f"<call {self.calls - 1000}>", None)
        tree = compile(code, name, "exec", ast.PyCF_ONLY_AST)
        assert isinstance(tree, ast.Module)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, name, "exec"), vars(self.module))
        if not isinstance(last, ast.Expr):
            return ""
        # assay-ignore dynamic-eval: running the code is the job, and this is the sandbox
        value = eval(compile(ast.Expression(last.value), name, "eval"), vars(self.module))
        return "" if value is None else repr(value)

    def report(self, error: BaseException) -> int:
        if isinstance(error, SystemExit) and (error.code is None or isinstance(error.code, int)):
            return (error.code or 0) & 255
        import traceback

        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if frame.filename != __file__]
        self.streams[1].write("".join(told.format()))
        return 1

    def call(self, code: str) -> "tuple[int, str]":
        try:
            try:
                self.is_running = True
                return 0, self.evaluate(code)
            finally:
                self.is_running = False
        except BaseException as error:
            try:
                return self.report(error), ""
            except Exception:  # the code has closed standard error, say
                return 1, ""

    def flush(self) -> None:
        for stream in (sys.stdout, sys.stderr, *self.streams):
            try:
                stream.flush()
            except Exception:  # the code may have closed or replaced it
                pass

    def reply(self, status: int, value: str) -> bytes:
        self.flush()
        if os.getpid() != self.process:  # a child of fork() has come to the end of the code
            os._exit(status)
        own, children = resource.getrusage(resource.RUSAGE_SELF), resource.getrusage(resource.RUSAGE_CHILDREN)
        before, self.seconds = (
            self.seconds,
            own.ru_utime + own.ru_stime + children.ru_utime + children.ru_stime,
        )
        data = (value[:LONGEST_VALUE] + "…" * (len(value) > LONGEST_VALUE)).encode(errors="replace")
        return b"%d %f %d %d\n%s" % (status, self.seconds - before, own.ru_maxrss * 1024, len(data), data)

    def serve(self) -> None:
        for descriptor in (CHANNEL_IN, CHANNEL_OUT):
            os.set_inheritable(descriptor, False)
        requests, replies = open(CHANNEL_IN, "rb"), open(CHANNEL_OUT, "wb")
        sys.modules["assay_session"], sys.modules["__main__"] = sys.modules["__main__"], self.module
        outcome = (0, "")
        while True:
            signal.signal(signal.SIGINT, self.interrupt)
            replies.write(self.reply(*outcome))
            replies.flush()
            outcome = self.call(requests.read(int(requests.readline())).decode(errors="replace"))


if __name__ == "__main__":
    sys.path += [os.path.join(project, folder) for project in sys.argv[1:] for folder in ("", "src")]
    del sys.argv[1:]
    Session().serve()
