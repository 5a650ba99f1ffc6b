"""Starts once for a program, and forks for each of its runs. The other end is runtime/python.

The arguments are the program's main file, its other files and the modules that they import. This process
compiles the files and never runs them. A fork has to look and end just like `python3 MAIN`.
"""

import _socket
import builtins
import gc
import io
import os
import sys
from _frozen_importlib_external import SourceFileLoader

# Importing `types` or `typing` for these would take as long as a run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FunctionType
else:
    FunctionType = type(lambda: None)

# This module's frame and that of `run` lie below the program's.
OWN_FRAMES = 2
NUMBER = 8
STREAMS = 3


def compile_quietly(paths: "list[str]") -> "dict[str, CodeType]":
    """A file that draws a warning or an error is left to each run, which has to print that."""
    compiled = {}
    for path in paths:
        sys.stderr = said = io.StringIO()
        try:
            with open(path, "rb") as file:
                code = compile(file.read(), path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError):
            continue
        finally:
            sys.stderr = sys.__stderr__
        if not said.getvalue():
            compiled[path] = code
    return compiled


def preload(modules: "list[str]", folder: str) -> None:
    """Gives up if the program would have got a file of its own in the place of any that this loads."""
    for module in modules:
        __import__(module)
    loaded = {name.partition(".")[0] for name in sys.modules}
    is_ours = folder == os.path.dirname(__file__)
    if not is_ours and loaded & {name.removesuffix(".py") for name in os.listdir(folder)}:
        sys.exit(1)


def unbuffered(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    """What PYTHONUNBUFFERED makes of `stream`."""
    file = io.FileIO(stream.fileno(), "wb", closefd=False)
    file.name = stream.name
    direct = io.TextIOWrapper(file, stream.encoding, stream.errors, "\n", write_through=True)
    vars(direct)["mode"] = "w"
    return direct


def hide_own_frames() -> None:
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + OWN_FRAMES)
    vars(sys)["getrecursionlimit"] = lambda: get_limit() - OWN_FRAMES
    vars(sys)["setrecursionlimit"] = lambda limit: set_limit(limit + OWN_FRAMES)


def prepare(main: str, rest: "list[str]") -> "CodeType | None":
    folder = os.path.dirname(main)
    files = [name for name in rest if os.path.isabs(name)]
    preload([name for name in rest if name not in files], folder)
    compiled = compile_quietly([main, *files])
    load = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
        return compiled.get(loader.path) or load(loader, name)

    setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010
    if "random" in sys.modules:
        # What this yields depends on whether `random` has taken its seed yet. A signal means doubt.
        vars(os)["urandom"] = lambda _: os.abort()
    hide_own_frames()
    sys.path[0] = os.path.dirname(os.path.realpath(main))
    sys.modules["testat_forks"] = sys.modules["__main__"]
    sys.modules["__main__"] = program = type(sys)("__main__")
    own = {name: value for name, value in globals().items() if name.startswith("__")}
    vars(program).update(
        own, __doc__=None, __file__=main, __loader__=SourceFileLoader("__main__", main)
    )
    vars(program).update(
        {"__annotations__": {}} if "__annotations__" in own else {}, __builtins__=builtins
    )
    return compiled.get(main)


def expect(request: bytes, main: str) -> bool:
    """Tells whether the run is unbuffered. `random` takes its seed by itself after a fork."""
    count, *words = os.fsdecode(request).split("\0")
    os.environ.pop("PYTHONUNBUFFERED", None)
    os.environ.pop("TESTAT_START_IN", None)
    sys.excepthook = sys.__excepthook__
    for variable in words[: int(count)]:
        name, _, value = variable.partition("=")
        os.environ[name] = value
    sys.argv[:] = [main, *words[int(count) :]]
    sys.modules["sitecustomize"].begin_run()
    return "PYTHONUNBUFFERED" in os.environ


def serve(main: str) -> bool:
    """Returns only in a fork, and does all that it can before: a fork has to copy each page that it writes to."""
    line = _socket.socket(fileno=0)
    room = _socket.CMSG_SPACE(4 * STREAMS)
    reply = [0, 0, 0]
    gc.freeze()
    while True:
        line.sendall(b"".join([number.to_bytes(NUMBER, "little") for number in reply]))
        length, attached, _, _ = line.recvmsg(NUMBER, room)
        if not length:
            os._exit(0)
        request = line.recv(int.from_bytes(length, "little"), _socket.MSG_WAITALL)
        streams = memoryview(attached[0][2]).cast("i").tolist()
        is_unbuffered = expect(request, main)
        if not (child := os.fork()):
            line.detach()
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
                os.close(stream)
            if "TESTAT_START_IN" in os.environ:
                os.chdir(os.environ.pop("TESTAT_START_IN"))
            return is_unbuffered
        for stream in streams:
            os.close(stream)
        _, status, used = os.wait4(child, 0)
        reply = [status, int((used.ru_utime + used.ru_stime) * 1e6), used.ru_maxrss * 1024]


def unbuffer(direct: "list[io.TextIOWrapper]") -> None:
    vars(sys).update(stdout=direct[0], __stdout__=direct[0], stderr=direct[1], __stderr__=direct[1])
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(write_through=True)


def run(code: "CodeType") -> int:
    try:
        # `exec` would add to the depth of recursion, and by more in some versions than in others.
        FunctionType(code, vars(sys.modules["__main__"]))()
    except SystemExit as ending:
        if not isinstance(ending.code, int) or not 0 <= ending.code < 256:
            gc.unfreeze()
            raise
        return ending.code
    except Exception as error:  # noqa: BLE001
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def end(status: int, streams: "list[io.TextIOWrapper]") -> None:
    """Taking the interpreter apart takes longer than most runs, and only shows in open files and generators."""
    has_loose_ends = any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    if (
        has_loose_ends
        or sys.stdout not in streams
        or sys.stderr not in streams
        or any(it.closed for it in streams)
    ):
        gc.unfreeze()
        sys.exit(status)
    for stream in streams:
        stream.flush()
    os._exit(status)


MAIN = sys.argv[1]
BUFFERED = [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]
DIRECT = [unbuffered(stream) for stream in BUFFERED]
CODE = prepare(MAIN, sys.argv[2:])
if serve(MAIN):
    unbuffer(DIRECT)
end(
    run(CODE or SourceFileLoader("__main__", MAIN).get_code("__main__") or sys.exit(1)),
    BUFFERED + DIRECT,
)
