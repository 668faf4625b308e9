"""`buildwhy env` and `--probe`, on a machine whose tools are scripts."""

import json
import os
import shutil
import sys
import time
from pathlib import Path

import pytest
from support import FAILED, buildwhy, diagnose, script, write

CAT, SLEEP, LS = (shutil.which(name) for name in ("cat", "sleep", "ls"))


def nvcc(folder, version):
    script(f"{folder}/nvcc", f"echo 'Cuda compilation tools, release {version}, V{version}.89'")


def gcc(version, name="bin/c++"):
    return script(name, f"echo 'gcc version {version} (GCC)' >&2")


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    monkeypatch.setenv("PATH", os.path.abspath("bin"))
    monkeypatch.setenv("MAX_JOBS", "1")
    nvcc("bin", "12.4")
    gcc("12.2.0")
    script("bin/cmake", "echo 'cmake version 3.28.1'")
    script("bin/ninja", "echo 1.11.1.git.kitware.jobserver-1")
    script("bin/python", f'exec "{sys.executable}" "$@"')


def check():
    done = buildwhy("env", "--format=json")
    (build,) = json.loads(done.stdout)["builds"]
    facts = {name: fact["value"] for name, fact in build["environment"].items()}
    return done.returncode, facts, [finding["rule"] for finding in build["findings"]]


def test_a_sound_machine_exits_0_and_lists_its_tools():
    status, facts, _ = check()
    assert [facts[name] for name in ("gcc", "cmake", "ninja")] == ["12.2.0", "3.28.1", "1.11.1"]
    assert facts["cuda"].startswith("12.4")
    assert facts["python"] == ".".join(map(str, sys.version_info[:3]))
    assert status == 0


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_conflict_exits_1_with_its_fix(form):
    gcc("14.2.0")
    done = buildwhy("env", "--format", form)
    assert "GCC up to 13" in done.stdout
    assert "g++-13" in done.stdout
    assert done.returncode == 1


def test_the_host_compiler_is_the_one_named_for_nvcc(monkeypatch):
    monkeypatch.setenv("CXX", gcc("14.2.0", "bin/g++-14"))
    assert check()[1]["gcc"] == "14.2.0"
    monkeypatch.setenv("CUDAHOSTCXX", gcc("11.4.0", "bin/g++-11"))
    assert check()[1]["gcc"] == "11.4.0"


def test_cuda_home_wins_and_other_toolkits_are_named(monkeypatch):
    nvcc("cuda/bin", "12.6")
    write("cuda/include/cudnn_version.h", "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 1\n#define CUDNN_PATCHLEVEL 2\n")
    monkeypatch.setenv("CUDA_HOME", os.path.abspath("cuda"))
    _, facts, rules = check()
    assert (facts["cuda"][:4], facts["other_nvcc"][:4], facts["cudnn"]) == ("12.6", "12.4", "9.1.2")
    assert "machine/several-toolkits" in rules
    assert f"export CUDA_HOME={os.getcwd()}/cuda " in buildwhy("env").stdout


def test_a_script_that_starts_nvcc_leads_to_its_toolkit(monkeypatch):
    toolkit = os.path.abspath("cuda")
    script(
        "cuda/bin/nvcc", f"echo '#$ _HERE_={toolkit}/bin' >&2; echo 'Cuda compilation tools, release 12.6, V12.6.89'"
    )
    write("cuda/include/cuda_runtime.h", "")
    write("cuda/include/cudnn_version.h", "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 1\n#define CUDNN_PATCHLEVEL 2\n")
    script("local/bin/nvcc", f'exec "{toolkit}/bin/nvcc" "$@"')
    monkeypatch.setenv("PATH", os.path.abspath("local/bin") + ":" + os.environ["PATH"])
    assert check()[1]["cudnn"] == "9.1.2"
    assert f"export CUDA_HOME={toolkit} " in buildwhy("env").stdout


def test_with_no_gpu_the_architectures_must_be_named(monkeypatch):
    assert "machine/no-gpu" in check()[2]
    monkeypatch.setenv("TORCH_CUDA_ARCH_LIST", "8.0")
    assert "machine/no-gpu" not in check()[2]


def test_the_driver_and_the_gpu():
    table = "| NVIDIA-SMI 550.54.15    Driver Version: 550.54.15    CUDA Version: 12.4     |"
    listing = "GPU 0: NVIDIA A100-SXM4-80GB (UUID: GPU-0)"
    script("bin/nvidia-smi", f"if [ \"$1\" = -L ]; then echo '{listing}'; else echo '{table}'; fi")
    _, facts, rules = check()
    assert (facts["driver"], facts["driver_cuda"]) == ("550.54.15", "12.4")
    assert "A100" in facts["gpu"]
    assert "machine/no-gpu" not in rules


def test_too_many_jobs_for_the_memory(monkeypatch):
    assert "machine/little-memory-per-job" not in check()[2]
    monkeypatch.setenv("MAX_JOBS", "100000")
    assert "machine/little-memory-per-job" in check()[2]


def test_torch_is_read_without_importing_it(monkeypatch):
    write("site/torch/__init__.py", "raise SystemExit('imported')")
    write("site/torch/version.py", "__version__ = '2.3.1+cu118'\ncuda: Optional[str] = '11.8'\nhip = None\n")
    write("site/torch/lib/libc10.so", b"\0_ZN3c105ErrorC2ENS_14SourceLocationESs\0")
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("site"))
    status, facts, rules = check()
    assert [facts[name] for name in ("torch", "torch_cuda", "torch_abi")] == ["2.3.1", "11.8", "0"]
    assert (status, rules[0]) == (1, "torch/toolkit-differs")


def test_a_tool_that_is_absent_fails_or_hangs_is_reported_and_the_rest_goes_on():
    os.remove("bin/ninja")
    script("bin/cmake", "echo 'libssl.so.1.1: cannot open shared object file' >&2; exit 127")
    script("bin/nvidia-smi", f"{SLEEP} 60")
    started = time.monotonic()
    output = buildwhy("env").stdout
    assert time.monotonic() - started < 20
    for part in ("ninja was not found", "cmake failed with status 127: libssl", "nvidia-smi hung", "12.2.0"):
        assert part in output


def test_probes_run_in_an_empty_folder():
    script("bin/cmake", f"{LS} -A > {os.getcwd()}/listing")
    check()
    assert Path("listing").read_text() == ""


def test_probe_adds_facts_and_the_logs_win():
    log = "-- The C compiler identification is GNU 9.4.0\n" + FAILED
    assert "cmake" not in diagnose(pipe=log)["builds"][0]["environment"]
    facts = diagnose("--probe", pipe=log)["builds"][0]["environment"]
    assert facts["gcc"] == {"value": "9.4.0", "log_line": 1}
    assert facts["cmake"]["value"] == "3.28.1"
    assert not facts["cmake"]["log_line"]
    assert "3.28.1" in buildwhy("issue", "--probe", pipe=log).stdout


@pytest.mark.parametrize("status", [0, 1])
def test_run_probes_only_after_a_failure(status):
    done = buildwhy("run", "--format=json", "--", "/bin/sh", "-c", f"{CAT} {write('a.log', FAILED)}; exit {status}")
    assert ("cmake" in json.loads(done.stderr)["builds"][0]["environment"]) == (status == 1)
