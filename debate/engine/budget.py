"""Reserve, then settle: checking a cap before each call would overshoot when agents speak together."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from debate.core.events import TurnEnded
from debate.core.turns import seat_of
from debate.errors import OverLimit
from debate.settings import Settings
from debate.store import leases
from debate.store.leases import Lease
from debate.store.log import Log

CAP_SPENT = "Too little is left under"
"""How a refusal for the month's or the day's cap begins, wherever it is stored or shown."""


def reserve(log: Log, lease: Lease, wanted: Mapping[str, float], settings: Settings) -> None:
    """Hold the most that each turn can cost, all of them or none."""
    holds = lease.holds | {seat_of(key): max(usd, lease.holds.get(seat_of(key), 0)) for key, usd in wanted.items()}
    if not any(wanted.values()):
        return
    spent = leases.lock_month(log.connection)
    others = [other for other in leases.find(log.connection) if other.token != lease.token]
    needed = sum(holds.values())
    round_usd = (
        log.round.cost_usd + needed + sum(other.held_usd for other in others if other.round_id == lease.round_id)
    )
    if round_usd > settings.round_cap_usd:
        raise OverLimit(
            f"This round could cost up to ${round_usd:.2f}, and the cap for one round is "
            f"${settings.round_cap_usd:.2f}. Try a shorter spec or fewer reviewers, or ask the host to raise "
            "DEBATE_ROUND_CAP_USD."
        )
    held = sum(other.held_usd for other in others if not other.own_key)
    for cap in () if lease.own_key else _hosts_caps(settings, spent):
        if needed > (left := cap.usd - cap.spent_usd - held):
            raise OverLimit(
                f"{CAP_SPENT} {cap.name}, which resets {cap.resets} (UTC). This could cost up to ${needed:.2f}, and "
                f"${max(left, 0):.2f} of ${cap.usd:.2f} is left. Go on with your own key, or ask the host to raise "
                f"{cap.setting}."
            )
    leases.hold(log.connection, lease.token, holds)


class _Cap(NamedTuple):
    name: str
    resets: str
    usd: float
    spent_usd: float
    setting: str


def _hosts_caps(settings: Settings, spent: leases.Spent) -> Iterator[_Cap]:
    resets = f"on 1 {leases.next_month():%B}"
    yield _Cap("this month's cap", resets, settings.month_cap_usd, spent.month_usd, "DEBATE_MONTH_CAP_USD")
    if settings.open_to_anyone:
        yield _Cap("today's cap", "at midnight", settings.day_cap_usd, spent.day_usd, "DEBATE_DAY_CAP_USD")


def settle(log: Log, lease: Lease, ended: TurnEnded) -> None:
    """Record the end of a turn, charge what it cost, and free what was held for it."""
    log.append(ended)
    leases.charge(log.connection, 0 if lease.own_key else ended.cost_usd)
    leases.hold(
        log.connection, lease.token, {seat: usd for seat, usd in lease.holds.items() if seat != seat_of(ended.key)}
    )
