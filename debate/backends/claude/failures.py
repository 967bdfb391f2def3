"""Each way in which a call can fail, in the author's words."""

from typing import NamedTuple

import anthropic


class Failure(NamedTuple):
    message: str
    """`{server}`, `{model}` and `{key}` are filled in. The first sentence names the cause."""
    lasting: bool = False
    """Later turns would meet it too."""
    retry: bool = False


NO_CREDIT = Failure("the account behind {key} has run out of credit. Add credit, then retry.", lasting=True)
SPEND_LIMIT = Failure("the account behind {key} has reached its own usage limit.", lasting=True)
TOO_LONG = Failure("the spec is too long for {model}. Review it one part at a time.", lasting=True)
NO_IMAGES = Failure("{server} cannot see images. Try again without the picture or sketch.", lasting=True)
UNREACHABLE = Failure("{server} could not be reached. Check the connection, then retry.", retry=True)
CUT = Failure("the connection to {server} was cut before the reply ended.")
SILENT = Failure("{server} stopped responding and the wait timed out.")
TOO_SLOW = Failure("{server} took too long over this reply, so it was ended.")
NOT_AN_API = Failure("the address of the AI server gave something other than an AI reply. The host should check "
                     "ANTHROPIC_BASE_URL.", lasting=True)  # fmt: skip
DOUBLE_V1 = Failure("the address of the AI server is too long. The host should remove /v1, and all after it, from the "
                    "end of ANTHROPIC_BASE_URL.", lasting=True)  # fmt: skip
WORKSPACE = Failure("{key} is not tied to the right workspace. Use a key that was made for one workspace. A host can "
                    "also name the workspace in ANTHROPIC_WORKSPACE_ID.", lasting=True)  # fmt: skip
SERVER_FAULT = Failure("{server} had a fault of its own. It usually passes.", retry=True)

_BY_STATUS = {
    400: Failure("{server} rejected the request as invalid. The host's log has the kind of error.", lasting=True),
    401: Failure("{server} did not accept {key}. Check that the API key is right and still active.", lasting=True),
    402: NO_CREDIT,
    403: Failure("{key} has no permission to use {model}.", lasting=True),
    404: Failure(
        "{server} does not know the model {model}. It may be retired: the host can choose another with DEBATE_MODEL, "
        "or check ANTHROPIC_BASE_URL.",
        lasting=True,
    ),
    408: Failure("the request to {server} timed out. It usually passes.", retry=True),
    409: Failure("{server} was busy with a conflicting request. It usually passes.", retry=True),
    413: Failure("the request is too large for {server}. Use a shorter spec or a smaller image.", lasting=True),
    429: Failure("{server} is getting too many requests (a rate limit). Wait a little, then retry.", retry=True),
    529: Failure("{server} is overloaded. Wait a little, then retry.", retry=True),
}
# An error that arrives inside a stream has status 200 and only a type.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "timeout_error": 408,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}
_BY_WORDS = {
    "credit balance": NO_CREDIT,
    "usage limit": SPEND_LIMIT,
    "spend limit": SPEND_LIMIT,
    "spend_limit": SPEND_LIMIT,
    "anthropic-workspace-id": WORKSPACE,
    "prompt is too long": TOO_LONG,
    "context size": TOO_LONG,
    "context length": TOO_LONG,
    "context window": TOO_LONG,
}
_BY_STOP_REASON = {
    "": Failure("the reply from {server} ended early, before it was complete."),
    "max_tokens": Failure("its reply reached the length limit and was cut off."),
    "refusal": Failure("{model} declined to answer, so nothing of its reply is used."),
    "model_context_window_exceeded": Failure("the spec and the reply together are too long for {model}."),
    "schema_enforcement_failed": Failure("{model} could not put its reply in the form that was asked for."),
}


def of_error(error: anthropic.APIStatusError, with_images: bool) -> Failure:
    """The server's own words only choose the message. They are never shown, since they may repeat the key or spec."""
    said = f"{error.message} {error.error_code}".lower()
    status = _STATUS_OF_TYPE.get(str(error.type), 500) if error.status_code == 200 else error.status_code
    if known := next((failure for words, failure in _BY_WORDS.items() if words in said), None):
        return known
    if status in (404, 405) and error.request.url.path.removesuffix("/v1/messages").endswith(("/v1", "/v1/messages")):
        return DOUBLE_V1
    if status == 404 and "workspace" in said:
        return WORKSPACE
    if with_images and status in (400, 500) and any(word in said for word in ("image", "vision", "multimodal")):
        return NO_IMAGES
    return _BY_STATUS.get(status) or (SERVER_FAULT if status >= 500 else NOT_AN_API)


def of_stop_reason(reason: str) -> Failure | None:
    if reason in ("end_turn", "stop_sequence"):
        return None
    return _BY_STOP_REASON.get(
        reason, Failure("{model} stopped for an unexpected reason, so its reply may be cut off.")
    )
