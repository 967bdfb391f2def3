import re
import subprocess
import sys

from debate.exports.json import round_json
from scripts.reference import PAGE, reference
from tests.support.rounds import play
from tests.support.server import ROOT


def test_the_reference_is_what_the_code_generates():
    assert PAGE.read_text("utf-8") == reference(), "Run: make reference"


def test_the_reference_names_every_field_of_a_round(viewer):
    described = reference().partition("## A round as JSON")[2].partition("## Python")[0]
    assert [name for name in round_json(play(viewer)) if f"`{name}`" not in described] == []


def test_the_python_example_runs(environment):
    (example,) = re.findall(r"```python\n(.*?)```", reference(), re.DOTALL)
    environment = {name: value for name, value in environment.items() if not name.startswith("ANTHROPIC_")}
    done = subprocess.run([sys.executable, "-c", example], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("PM-1 ")


def test_every_page_is_linked_from_the_readme_and_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = {page: re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")) for page in pages}
    assert [link for page in pages for link in links[page] if not (page.parent / link).exists()] == []
    assert {f"docs/{page.name}" for page in pages[1:]} <= set(links[pages[0]])
