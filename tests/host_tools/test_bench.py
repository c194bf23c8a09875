"""What `holdfast bench` prints and how it exits. `make bench` runs the tour itself."""

import json
import shutil

import pytest
from click.testing import CliRunner

from host_tools import bench
from host_tools.cli import main


def run_bench(*arguments):
    return CliRunner().invoke(main, ["bench", *arguments])


@pytest.mark.parametrize(("value", "status", "verdict"), [(1000, 0, "holds"), (1001, 1, "missed")])
def test_a_value_holds_at_or_below_its_budget(monkeypatch, value, status, verdict):
    monkeypatch.setattr(bench, "ROWS", [bench.Row("size", "B", 1000, lambda *_: value)])
    table, document = run_bench(), run_bench("--json")
    assert table.exit_code == document.exit_code == status
    assert f"size {value:,} B 1,000 B {verdict}" in " ".join(table.stdout.split())
    assert json.loads(document.stdout) == {"size": {"value": value, "unit": "B", "budget": 1000}}


@pytest.mark.parametrize("missing", ["node", "npm"])
def test_a_missing_program_says_what_to_install(monkeypatch, tmp_path, missing):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == missing else which(name))
    monkeypatch.setattr("host_sim.wasm.runtime.cache_dir", lambda: tmp_path)
    result = run_bench()
    assert result.exit_code == 2
    assert f"needs {missing}" in result.stderr
    assert "Install Node" in result.stderr
