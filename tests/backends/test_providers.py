"""Model ids with a provider's prefix."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from debate.backends.claude.prices import PRICES, price_of
from debate.errors import Refused
from tests.support import check, samples
from tests.support.model import Say, shortest
from tests.support.rounds import play

SONNET, HAIKU = "claude-sonnet-5-6", "claude-haiku-4-5"


@pytest.mark.parametrize(
    ("model", "family", "times"),
    [
        (f"{HAIKU}-20251001", HAIKU, 1),
        (f"global.anthropic.{SONNET}", SONNET, 1),
        (f"bedrock/global.anthropic.{HAIKU}-20251001-v1:0", HAIKU, 1),
        (f"anthropic.{SONNET}", SONNET, 1.1),
        (f"eu.anthropic.{HAIKU}-20251001-v1:0", HAIKU, 1.1),
        ("us.anthropic.claude-opus-5-v1", "claude-opus-5", 1.1),
        (f"{HAIKU}@20251001", HAIKU, 1.1),
        (f"vertex_ai/{SONNET}", SONNET, 1.1),
        (f"anthropic/{SONNET}", SONNET, 1.1),
    ],
)
def test_an_id_costs_a_tenth_more_unless_it_rules_out_a_regional_endpoint(model, family, times):
    assert price_of(model, (), 1000) == pytest.approx([price * times for price in PRICES[family]])


def test_a_long_prompt_costs_more_and_the_hosts_price_is_taken_as_it_is():
    model = "eu.anthropic.claude-haiku-5-5"
    assert price_of(model, (), 200_000).input == pytest.approx(0.55)
    assert price_of(model, (f"{model}=1/2",), 200_000)[:2] == (1, 2)


@pytest.mark.parametrize("model", ["anthropic.claude-sonnet-9", f"us-gov.anthropic.{SONNET}", f"my-{SONNET}"])
def test_any_other_id_is_refused(model):
    with pytest.raises(Refused, match=f"DEBATE_PRICES={model}="):
        price_of(model, (), 1000)


def test_a_round_on_bedrock_sends_no_schema_and_is_charged_at_its_price(visit, model):
    model.answer(lambda seen: seen.schema, Say(status=400))
    round_ = play(visit(model=f"anthropic.{SONNET}"))
    assert round_.verdict.decision == samples.VERDICT
    assert {seen.body["model"] for seen in model.requests} == {f"anthropic.{SONNET}"}
    assert round_.cost_usd == pytest.approx(1.1 * PRICES[SONNET].of(round_.usage))


def test_the_check_passes_on_bedrock(environment, model, tmp_path):
    def from_the_prompt(seen):
        schema = json.loads(seen.task.rpartition("\n")[2])
        return shortest(replace(seen, body={"output_config": {"format": {"schema": schema}}}))

    check.script(model)
    model.answer("JSON object", from_the_prompt)
    model.answer(lambda seen: seen.schema, Say(status=400))
    models = {"DEBATE_MODEL": f"anthropic.{SONNET}", "DEBATE_FAST_MODEL": f"anthropic.{HAIKU}", "HOME": str(tmp_path)}
    command = [sys.executable, "-m", "debate", "check"]
    done = subprocess.run(command, env=environment | models, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert ["output_config" in seen.body for seen in model.requests if HAIKU in seen.body["model"]] == [False]
