"""Runs each benchmark beside its baseline, on loopback: python -m benchmarks [NAME ...]"""

import os
import subprocess
import sys

NAMES = ("round_time", "caching", "scaling", "cold_start", "accept", "latency", "memory", "blind_opening", "history")
NAMES += ("page", "idle", "round_trips", "stalls", "kills", "kills_finishing", "terminal", "api")

environment = {name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC_", "DEBATE_"))}
failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=environment, check=False).returncode:
        failed.append(name)
if failed:
    sys.exit(f"\nThese failed: {', '.join(failed)}")
