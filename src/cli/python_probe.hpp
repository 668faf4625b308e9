// The script that asks a Python about itself and its packages.
#pragma once

#include <string_view>

namespace buildwhy {

// Prints a `fact=NAME VALUE` line for each fact. It reads torch's files, since importing torch takes seconds.
inline constexpr std::string_view kPythonProbe = R"python(
import sys

def say(name, value):
    sys.stdout.write("fact=%s %s\n" % (name, value))
    sys.stdout.flush()

say("python", "%d.%d.%d" % sys.version_info[:3])

import glob, importlib.util, mmap, os, re

def folder_of(package):
    spec = importlib.util.find_spec(package)
    return os.path.dirname(spec.origin) if spec and spec.origin else None

def search(pattern, *path):
    try:
        with open(os.path.join(*path), "rb") as file:
            found = re.search(pattern, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), re.M)
            return found and found.group(1).decode()
    except (OSError, ValueError):
        return None

torch = folder_of("torch")
version = torch and search(rb"^__version__\b[^=\n]*= *.(\d+(?:\.\d+)+)", torch, "version.py")
if version:
    say("torch", version)
    cuda = search(rb"^cuda\b[^=\n]*= *.(\d+\.\d+)", torch, "version.py")
    rocm = search(rb"^hip\b[^=\n]*= *.(\d+\.\d+)", torch, "version.py")
    if cuda:
        say("torch_cuda", cuda)
    elif not rocm:
        say("torch_cpu_only", "yes")
    abi = search(rb"_GLIBCXX_USE_CXX11_ABI=([01])", torch, "share/cmake/Torch/TorchConfig.cmake")
    # c10::Error's constructor takes a std::string, whose mangled name shows the ABI.
    for folder in (os.path.join(torch, "lib"), os.path.join(sys.prefix, "lib")):
        string = abi or search(rb"_ZN3c105ErrorC[12]ENS_14SourceLocationE(Ss|NSt7__cxx11)", folder, "libc10.so")
        abi = {"Ss": "0", "NSt7__cxx11": "1"}.get(string, abi)
    if abi:
        say("torch_abi", abi)

for fact, package in (("numpy", "numpy"), ("setuptools", "setuptools"), ("pip_version", "pip"), ("cython", "Cython")):
    folder = folder_of(package)
    records = glob.glob(os.path.join(glob.escape(os.path.dirname(folder)), "*-info")) if folder else []
    matches = (re.match(package + r"-(\d+(?:\.\d+)+)", os.path.basename(path), re.I) for path in records)
    versions = {match.group(1) for match in matches if match}
    if len(versions) == 1:
        say(fact, versions.pop())
)python";

}  // namespace buildwhy
