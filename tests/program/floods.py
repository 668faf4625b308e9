"""Logs that are far too large in one way each. `floods.py NAME MILLIONS` writes one to stdout."""

import itertools
import sys

ERROR = "src/io.c:3:10: fatal error: zlib.h: No such file or directory\n"
CASCADE = "make: *** [Makefile:4: io.o] Error 1\n"
WORDS = " widget" * 500

# The text that is repeated. # stands for a name that is different each time, and @ for a line number.
FLOODS = {
    "progress": "[ 42%] Building CXX object src/CMakeFiles/#.dir/#.cpp.o\n/usr/bin/c++ -O2 -Iinclude -c src/#.cpp\n",
    "one line": "word # ",
    "progress bar": "Receiving # [=====>    ]\r",
    "warnings": "src/#.c:@:9: warning: unused variable '#' [-Wunused-variable]\n",
    "long warnings": f"src/#.c:@:9: warning: #{WORDS}\n",
    "builds": "$ make #\n" + "cc -c #.c\n" * 5,
    "failed builds": "$ make #\nsrc/#.c:@:1: error: unknown type name '#'\nmake: *** [Makefile:4: #.o] Error 1\n",
    "backtrace": "src/#.h:@:7:   required from 'void f(T) [with T = Box<#>]'\n",
    "notes": "src/#.h:@:7: note: in instantiation of function template specialization 'f<#>' requested here\n",
    "frames": '  File "#.py", line @, in f\n    #()\n',
    "errors": "src/#.c:@:1: error: unknown type name '#'\n",
    "long errors": f"src/#.c:@:1: error: #{WORDS}\n" + f"src/#.c:@:1: note: #{WORDS}\n" * 50,
    "cascades": "make[2]: *** [Makefile:@: #.o] Error 1\n",
    "successes": "[ 42%] Built target #\n",
    "passed errors": "frob: error: cannot reach #\n[100%] Built target #\n",
    "steps": "\x23@ 0.512 Building #\n",
    "cmake warnings": "CMake Warning at #.cmake:@ (message):\n  # is deprecated\n\n\n",
}


def flood(name, repeats):
    """Yields blocks of bytes, which end in a line feed."""
    # Numbers would not do for names: messages that differ only in a long number are repeats of each other.
    names = map("".join, itertools.product("abdeghijkl", repeat=3))
    text = FLOODS[name]
    block = "".join(
        (text[0] + text[1:].replace("#", f"n{each}_\0")).replace("@", str(line))
        for line, each in enumerate(itertools.islice(names, repeats), 1)
    ).encode()
    for round_name in itertools.islice(itertools.product(b"abdeghijkl", repeat=6), max(repeats // 1000, 1)):
        yield block.replace(b"\0", bytes(round_name))
    yield b"\n"


if __name__ == "__main__":
    sys.stdout.buffer.writelines(flood(sys.argv[1], int(float(sys.argv[2]) * 1e6)))
