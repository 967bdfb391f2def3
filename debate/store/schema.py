"""Today's schema. Times are seconds since the epoch."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

specs = Table(
    "specs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),  # Hers. While it is empty, each round is named after its own text.
    Column("first_draft", Text, nullable=False),
    Column("last_round", Text, nullable=False),
    Column("home", Text, index=True),  # For a debate on a card: the card's spec, with which it expires.
    Column("point_id", Text),  # That card.
    Column("touched", Double, nullable=False, index=True),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Text, primary_key=True),
    Column("spec_id", Text, nullable=False, index=True),
    Column("created", Double, nullable=False),
    Column("last_sequence", Integer, nullable=False),
    Column("last_change", Integer, nullable=False),  # The last sequence number that is not streamed text.
    Column("summary", Text, nullable=False),
    Column("searched", Text, nullable=False),  # Its current text in folded case.
    Column("cells", Text, nullable=False),  # JSON: its points as the CSV gives them.
)

events = Table(
    "events",
    metadata,
    Column("round_id", Text, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("type", Text, nullable=False),
    Column("body", Text, nullable=False),
)

# Each is stored once for a spec. A round names those that it goes with.
files = Table(
    "files",
    metadata,
    Column("spec_id", Text, primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# A row is the lease on running work, and the money held for it. Whoever deletes the row has ended the work.
runs = Table(
    "runs",
    metadata,
    Column("token", Text, primary_key=True),
    Column("round_id", Text, nullable=False, index=True),
    Column("aside", Text, nullable=False),  # The key of a turn beside the round; empty for the round itself.
    Column("owner", Text, nullable=False),
    Column("holder", Text, nullable=False),
    Column("expires", Double, nullable=False),
    Column("own_key", Boolean, nullable=False),
    Column("holds", Text, nullable=False),  # JSON: dollars by seat.
)

# What the host's key has spent, by month (2027-01) and by day (2027-01-31). It names no round.
months = Table(
    "months",
    metadata,
    Column("month", Text, primary_key=True),
    Column("spent_usd", Double, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Files on the first screen, until their round starts or a day has passed.
uploads = Table(
    "uploads",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("created", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Other documents that her specs must agree with. One that was made from a spec of hers goes with that spec.
documents = Table(
    "documents",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("words", Integer, nullable=False),
    Column("from_spec", Text, nullable=False),
    Column("touched", Double, nullable=False),
)

# Links to a spec. A token is kept as it is, so that she can copy it again: it opens less than this database holds.
links = Table(
    "links",
    metadata,
    Column("token", Text, primary_key=True),
    Column("spec_id", Text, nullable=False),
    Column("person", Text, nullable=False),  # Whose questions it opens, in folded case. Empty for the whole spec.
    Column("name", Text, nullable=False),  # That person, as she wrote it.
    Column("created", Double, nullable=False),
    # A link to the hand-off shows one round up to one event. Without a round, it follows the whole spec.
    Column("round_id", Text, nullable=False),
    Column("sequence", Integer, nullable=False),
    Column("with_debate", Boolean, nullable=False),
    Column("names_spec", Boolean, nullable=False),  # Whether a person's link shows the spec's name and who asks.
    Index("links_by_spec", "spec_id", "person", unique=True),
)

# Recovery codes, admitted browsers and format 1's links to one round, as hashes.
secrets = Table(
    "secrets",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("owner", Text, nullable=False, index=True),
    Column("round_id", Text, index=True),
    Column("created", Double, nullable=False),
)
