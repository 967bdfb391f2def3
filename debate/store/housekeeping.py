"""Work on many rounds at once: finding old ones, and handing them to another owner."""

from sqlalchemy import Connection, select, update

from debate.store.schema import preferences, rounds, runs, secrets


def untouched(connection: Connection, since: float) -> list[str]:
    return list(connection.scalars(select(rounds.c.id).where(rounds.c.touched < since)))


def lock_if_untouched(connection: Connection, round_id: str, since: float) -> bool:
    row = update(rounds).where(rounds.c.id == round_id, rounds.c.touched < since).values(touched=rounds.c.touched)
    return connection.scalar(row.returning(rounds.c.id)) is not None


def hand_over(connection: Connection, old: str, new: str) -> None:
    """Rounds, their share links, and the preferences that `new` lacks. A recovery code stays with its owner."""
    for table in (rounds, runs):
        connection.execute(update(table).where(table.c.owner == old).values(owner=new))
    links = update(secrets).where(secrets.c.owner == old, secrets.c.round_id.is_not(None))
    connection.execute(links.values(owner=new))
    taken = connection.scalars(select(preferences.c.name).where(preferences.c.owner == new)).all()
    lacking = update(preferences).where(preferences.c.owner == old, preferences.c.name.not_in(taken))
    connection.execute(lacking.values(owner=new))
