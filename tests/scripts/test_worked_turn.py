import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_worked_turn_has_the_figures_that_the_product_gives():
    run = subprocess.run(
        [sys.executable, ROOT / "scripts" / "worked_turn.py", "--check"], capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert "`select(food=" in (ROOT / "docs" / "worked-turn.md").read_text(encoding="utf-8")
