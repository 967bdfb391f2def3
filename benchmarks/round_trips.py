"""Database round trips from a click on Accept until the page is drawn again, counted on the wire to PostgreSQL.

It needs TEST_POSTGRES_URL. Each click comes after a pause, as hers do, so a connection's check is counted too.
"""

import os
import sys
import uuid
from contextlib import closing

from sqlalchemy import create_engine, make_url

from benchmarks import paced, rig
from tests.support.databases import Cable
from tests.support.screen import start_review

if not (server := os.environ.get("TEST_POSTGRES_URL")):
    print("Skipped: set TEST_POSTGRES_URL")
    sys.exit()
schema = f"benchmark_{uuid.uuid4().hex}"
with (
    closing(Cable(server)) as cable,
    rig.hosted(DEBATE_DATABASE_URL=f"{cable.url}?schema={schema}") as environment,
    rig.site(rig.ROOT / "app.py", environment) as (url, _),
    rig.chromium() as browser,
):
    start_review(page := browser.new_page(), url, f"{paced.SPEC}\nINSTANT")
    page.locator(".sd-chair").wait_for()
    counts = []
    for _ in range(7):
        page.wait_for_timeout(1200)
        before = cable.round_trips
        page.keyboard.press("a" if page.locator("[data-open] [data-act=accept]").count() else "d")
        page.wait_for_timeout(1000)
        counts.append(cable.round_trips - before)
admin = create_engine(make_url(server).set(drivername="postgresql+psycopg"))
with admin.begin() as connection:
    connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
print(f"Round trips for each of {len(counts)} decisions: {counts} (target 8)")
