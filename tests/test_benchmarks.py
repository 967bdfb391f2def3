import subprocess
import sys

from tests.support.server import ROOT


def test_a_benchmark_that_crashes_fails_the_run_and_the_rest_still_run():
    ran = subprocess.run([sys.executable, "-m", "benchmarks", "one", "two"], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 1 and "These failed: one, two" in ran.stderr
