"""Reserve, then settle: checking a cap before each call would overshoot when agents speak together."""

from collections.abc import Mapping

from debate.core.events import TurnEnded
from debate.core.turns import seat_of
from debate.errors import OverLimit
from debate.store import leases
from debate.store.leases import Lease
from debate.store.log import Log

MONTH_SPENT = "Too little is left under this month's cap"
"""How that refusal begins, wherever it is stored or shown."""


def reserve(log: Log, lease: Lease, wanted: Mapping[str, float], month_cap_usd: float) -> None:
    """Hold the most that each turn can cost, all of them or none."""
    holds = lease.holds | {seat_of(key): max(usd, lease.holds.get(seat_of(key), 0)) for key, usd in wanted.items()}
    more = sum(holds.values()) - lease.held_usd
    if more <= 0:
        return
    spent = leases.lock_month(log.connection)
    running = leases.find(log.connection)
    round_usd = log.round.cost_usd + sum(other.held_usd for other in running if other.round_id == lease.round_id) + more
    if round_usd > log.round.cap_usd:
        raise OverLimit(
            f"This round could cost up to ${round_usd:.2f}, and the cap for one round is ${log.round.cap_usd:.2f}. "
            "Try a shorter spec or fewer reviewers, or ask the host to raise DEBATE_ROUND_CAP_USD."
        )
    left = month_cap_usd - spent - sum(other.held_usd for other in running if not other.own_key)
    if not lease.own_key and more > left:
        is_new = log.round.sequence == 1
        way_on = "your own key (under Privacy) or the checklist" if is_new else "your own key, at the top of this round"
        raise OverLimit(
            f"{MONTH_SPENT}, which resets on 1 {leases.next_month():%B} (UTC). This could cost up to ${more:.2f}, and "
            f"${max(left, 0):.2f} of ${month_cap_usd:.2f} is left. Go on with {way_on}, or ask the host to raise "
            "DEBATE_MONTH_CAP_USD."
        )
    leases.hold(log.connection, lease.token, holds)


def settle(log: Log, lease: Lease, ended: TurnEnded) -> None:
    """Record the end of a turn, charge what it cost, and free what was held for it."""
    log.append(ended)
    leases.charge(log.connection, 0 if lease.own_key else ended.cost_usd)
    leases.hold(
        log.connection, lease.token, {seat: usd for seat, usd in lease.holds.items() if seat != seat_of(ended.key)}
    )
