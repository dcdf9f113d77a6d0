"""The Python API, as an installed wheel gives it. integration/wheel.sh runs this with CUDA 13.0."""

import os
import subprocess
import sys
import types

import gencode
import pytest


def build(path, flags):
    source = path.with_suffix(".cu")
    source.write_text("__global__ void k(int *p) { *p = 1; }\n")
    subprocess.run([os.environ["CUDACXX"], *flags, "-c", source, "-o", path], check=True)
    return path


def test_a_plan_has_the_commands_answers():
    plan = gencode.select("a100+PTX thor")
    assert plan.architectures == ["80-real", "80-virtual", "110a-real"]
    assert plan.torch_list == "8.0+PTX;11.0a"
    said = subprocess.check_output([sys.executable, "-m", "gencode", "flags", "a100+PTX", "thor"])
    assert plan.nvcc_flags == said.decode().split()


@pytest.mark.parametrize(
    ("request_", "options", "expected"),
    [
        (["NVIDIA H100 80GB HBM3", 8.6], {}, "86-real 90a-real"),
        ("thor", {"cuda": "12.9", "suffix": "f"}, "101f-real"),
        ("a100 a10 l4", {"minimal": True}, "80-real"),
        ("80;90", {"ptx": "highest"}, "80-real 90-real 90-virtual"),
        ("80;90", {"ptx": False}, "80-real 90-real"),
        ([(8, 6), (12, 0)], {}, "86-real 120-real"),
        ((80, 90), {"ptx": "none"}, "80-real 90-real"),
        ("a100 h100", {"except_": "9.0a"}, "80-real"),
        ("a10", {"supports": "8.0", "as_listed": True}, "80-real"),
        ("t4", {"requires": "wgmma", "allow_empty": True}, ""),
        (None, {"default": "l4"}, "89-real"),
        (None, {"fallback": "t4"}, "75-real"),
    ],
)
def test_options(request_, options, expected):
    assert gencode.select(request_, **options).architectures == expected.split()


def test_the_builders_request_wins_over_the_default_alone(monkeypatch):
    monkeypatch.setenv("TORCH_CUDA_ARCH_LIST", "8.9")
    assert gencode.select(default="t4").architectures == ["89-real"]
    monkeypatch.setenv("GENCODE_FOR", "h100")
    assert gencode.select(default="t4").architectures == ["90a-real"]
    assert gencode.select("t4").architectures == ["75-real"]


def test_a_plan_does_not_change(monkeypatch):
    plan = gencode.select(default="a100 h100")
    plan.nvcc_flags.append("-O3")
    assert "-O3" not in plan.nvcc_flags
    with pytest.raises(AttributeError):
        plan.nvcc_flags = []
    monkeypatch.setenv("GENCODE_FOR", "t4")
    assert plan.narrow(supports="8.0+") == plan
    assert not plan.serves("t4")


def test_narrowing_adds_up():
    plan = gencode.select("t4 a100 h100 b200", supports="7.5 8.0 9.0a")
    assert plan.narrow(supports="8.0+").architectures == ["80-real", "90a-real"]
    assert plan.narrow(supports="8.0+").narrow(requires=["wgmma"]).architectures == ["90a-real"]
    nothing = plan.narrow(requires="tcgen05")
    assert not nothing
    assert (nothing.nvcc_flags, nothing.torch_list, nothing.serves("b200")) == ([], "", False)


def test_serves():
    plan = gencode.select("a100 h100")
    assert plan.serves("rtx-4090")
    assert plan.serves((8, 9))
    assert not plan.serves("rtx-5090")
    assert not plan.serves(["a100", "orin"])
    assert gencode.select("thor", cuda="12.9").serves("thor")


def test_verify(tmp_path, monkeypatch):
    plan = gencode.select("a100 h100")
    monkeypatch.chdir(tmp_path)
    assert "90a-real" in plan.verify(build(tmp_path / "-right one.o", plan.nvcc_flags).name)
    with pytest.raises(gencode.Error, match=r"9\.0 +none"):
        plan.verify(build(tmp_path / "wrong.o", ["-gencode=arch=compute_80,code=sm_80"]))
    with pytest.raises(gencode.Error, match=r"missing\.o"):
        plan.verify("missing.o")
    with pytest.raises(gencode.Error, match="empty"):
        plan.narrow(requires="tcgen05").verify("wrong.o")


def test_verify_takes_the_options_of_check(tmp_path):
    plan = gencode.select("a100")
    right = build(tmp_path / "right.o", plan.nvcc_flags)
    wide = build(tmp_path / "wide.o", gencode.select("a100 h100").nvcc_flags)
    plan.verify(right, driver=580, kernels="k", exact=True, against=right)
    for path, options in [
        (right, {"driver": "570"}),
        (right, {"kernels": ["k", "other"]}),
        (wide, {"exact": True}),
        (right, {"against": wide}),
    ]:
        with pytest.raises(gencode.Error):
            plan.verify(path, **options)


def test_verify_passes_the_best_that_cuda_12_has_for_thor(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDACXX", f"{os.environ['TOOLS']}/cuda-12.9/bin/nvcc")
    plan = gencode.select("thor")
    assert "101a-real" in plan.verify(build(tmp_path / "k.o", plan.nvcc_flags))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gencode.select("h10O"), "h100"),
        (lambda: gencode.select(""), "empty"),
        (lambda: gencode.select("--version"), "--version"),
        (lambda: gencode.select("t4\0"), "null byte"),
        (lambda: gencode.select("t4", ptx=True), "takes a value"),
        (lambda: gencode.select("t4", suffix="x"), "SUFFIX"),
        (lambda: gencode.select("t4", requires="wgmma"), "wgmma"),
        (lambda: gencode.select("t4").narrow(requires="wgma"), "not a feature"),
        (lambda: gencode.select("t4").serves("tor"), "not a device"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(gencode.Error, match=message):
        call()


def test_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(gencode.Error, match="touch"):
        gencode.select("$(touch made) `touch made`")
    assert not list(tmp_path.iterdir())


def test_warnings_are_shown(capsys):
    gencode.select("b300", cuda="12.8")
    assert "sm_103 needs CUDA 12.9" in capsys.readouterr().err


def test_torch_nvcc(monkeypatch):
    extension = types.SimpleNamespace(CUDA_HOME=f"{os.environ['TOOLS']}/cuda-12.9")
    monkeypatch.setitem(sys.modules, "torch.utils.cpp_extension", extension)
    assert gencode.select("thor", compiler=gencode.torch_nvcc()).architectures == ["101a-real"]
    extension.CUDA_HOME = None
    with pytest.raises(gencode.Error, match="CUDA_HOME"):
        gencode.torch_nvcc()
