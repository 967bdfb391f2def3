"""Who gets in, and whose history they see.

A `browser` is the random secret that a visitor's browser keeps. Like every other secret, it is stored only as a hash.
"""

import hmac
import math
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from secrets import choice, token_hex

from debate.errors import OverLimit, Refused
from debate.service import memory, reviewers
from debate.service.app import App, Viewer
from debate.settings import Settings
from debate.store import preferences, tokens
from debate.store.database import take_turn
from debate.store.specs import hand_over
from debate.store.tokens import Grant, hashed
from debate.text.words import counted

_ADMITTED, _GUESS, _RECOVERY, _DEVICE = "admitted", "guess", "recovery", "device"
_GUESS_SECONDS = 60
_GUESSES_PER_ADDRESS, _GUESSES_IN_ALL = 5, 30
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32: no letter that passes for a digit.


def is_admitted(app: App, browser: str) -> bool:
    if not app.settings.access_code:
        return True
    with app.database.reading() as connection:
        return tokens.find(connection, _ADMITTED, _pass_of(app, browser)) is not None


def admit(app: App, browser: str, code: str, address: str) -> None:
    """Wrong codes are counted in the database, so that neither a new session nor another replica resets the count."""
    if not code.strip():
        raise Refused("Type the access code first.")
    right, guesser = _same(code.strip(), app.settings.access_code), hashed(address)
    with app.database.writing() as connection:
        take_turn(connection)
        recent = tokens.expire(connection, _GUESS, time.time() - _GUESS_SECONDS)
        hers = [issue for issue in recent if issue.owner == guesser]
        for guesses, limit in ((hers, _GUESSES_PER_ADDRESS), (recent, _GUESSES_IN_ALL)):
            if len(guesses) >= limit:  # The right code waits too, or the answer would still tell it from a wrong one.
                wait = math.ceil(guesses[-limit].created + _GUESS_SECONDS - time.time())
                raise OverLimit(f"Too many wrong codes were tried. Try again in {counted(max(wait, 1), 'second')}.")
        if right:
            tokens.add(connection, _ADMITTED, _pass_of(app, browser), Grant("", None))
        else:
            tokens.add(connection, _GUESS, token_hex(), Grant(guesser, None))
    if not right:
        raise Refused("That is not the access code. Ask whoever sent you this link.")


def token_owner(settings: Settings, offered: Iterable[str]) -> str | None:
    """Each API token has a history of its own."""
    known = (token for token in offered if any(_same(token, other) for other in settings.api_tokens))
    return next((f"token:{hashed(token)}" for token in known), None)


def account_owner(issuer: str, subject: str) -> str:
    """An e-mail address can change hands; an issuer's subject cannot."""
    return f"account:{hashed(f'{issuer} {subject}')}"


def browser_owner(app: App, browser: str) -> str:
    """Whose history a recovery code opened here, or else the browser's own."""
    with app.database.reading() as connection:
        grant = tokens.find(connection, _DEVICE, browser)
    return grant.owner if grant else hashed(browser)


def settle_browser(app: App, held: Sequence[str]) -> str:
    """Tabs that open together on a first visit each leave a secret. The first serves, and gets what is theirs."""
    first, *others = held
    for other in set(others) - {first}:
        with suppress(Refused):  # She must get in, even if the two hold more reviewers than one may.
            _merge(Viewer(app, hashed(first)), Viewer(app, hashed(other)))
        if is_admitted(app, other) and not is_admitted(app, first):
            with app.database.writing() as connection:
                tokens.add(connection, _ADMITTED, _pass_of(app, first), Grant("", None))
    return first


def has_recovery_code(viewer: Viewer) -> bool:
    with viewer.app.database.reading() as connection:
        return tokens.count(connection, kind=_RECOVERY, owner=viewer.owner) > 0


def new_recovery_code(viewer: Viewer, browser: str) -> str:
    """Ends the old code, and closes her history on every other device. Ask `browser_owner` again afterwards."""
    code = "-".join("".join(choice(_ALPHABET) for _ in range(4)) for _ in range(5))
    # The browser that began a history needs no code for it, so it is shut out by moving the history to a new owner.
    began_elsewhere = hashed(browser) != viewer.owner == browser_owner(viewer.app, browser)
    owner = f"moved:{token_hex()}" if began_elsewhere else viewer.owner
    with viewer.app.database.writing() as connection:
        take_turn(connection)
        tokens.revoke_kinds(connection, viewer.owner, (_RECOVERY, _DEVICE))
        if owner != viewer.owner:
            hand_over(connection, viewer.owner, owner)
        tokens.add(connection, _RECOVERY, _as_typed(code), Grant(owner, None))
        tokens.add(connection, _DEVICE, browser, Grant(owner, None))
    return code


def recover(app: App, browser: str, code: str) -> None:
    with app.database.writing() as connection:
        take_turn(connection)
        if not (grant := tokens.find(connection, _RECOVERY, _as_typed(code))):
            raise Refused("That recovery code is not known here. Check it, or make a new one on your other device.")
        tokens.add(connection, _DEVICE, browser, grant)


def is_recovered(viewer: Viewer, browser: str) -> bool:
    return viewer.owner != hashed(browser)


def forget_device(app: App, browser: str) -> None:
    with app.database.writing() as connection:
        tokens.revoke(connection, kind=_DEVICE, hash=hashed(browser))


def left_behind(viewer: Viewer, browser: str) -> list[Viewer]:
    """The histories that this browser showed before it showed her account's, or a recovered one."""
    owners = {hashed(browser), browser_owner(viewer.app, browser)} - {viewer.owner}
    return [Viewer(viewer.app, owner) for owner in sorted(owners)]


def has_preferences(viewer: Viewer) -> bool:
    return preferences.has_any(viewer.app.database, viewer.owner)


def bring_along(viewer: Viewer, browser: str) -> None:
    """Whoever could open an earlier history gets no way into this one."""
    for earlier in left_behind(viewer, browser):
        _merge(viewer, earlier, ending=(_RECOVERY, _DEVICE))


def _merge(viewer: Viewer, other: Viewer, ending: Sequence[str] = ()) -> None:
    """`ending` are the kinds of the other's tokens that end. If it is cut short, it is safe to do again."""
    reviewers.take_over(viewer, other)
    memory.take_over(viewer, other)
    with viewer.app.database.writing() as connection:
        take_turn(connection)
        tokens.revoke_kinds(connection, other.owner, ending)
        hand_over(connection, other.owner, viewer.owner)


def _pass_of(app: App, browser: str) -> str:
    """A new access code makes every browser ask again."""
    return f"{browser} {app.settings.access_code}"


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(hashed(one), hashed(other))


def _as_typed(code: str) -> str:
    return re.sub(r"[\W_]", "", code.upper()).translate(str.maketrans("OIL", "011"))
