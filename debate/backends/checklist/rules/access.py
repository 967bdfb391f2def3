"""Ways in that nothing guards."""

from debate.backends.checklist.english import ROLE
from debate.backends.checklist.rule import Rule, any_of, gap

RULES = (
    Rule(
        id="unguarded-access",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A link that never expires, a key that can be guessed, or access with no check or trace",
        title="{hole}",
        message="The spec says “{thing}”, but {lack}. That invites misuse.",
        question="What limits this access, and who can end it?",
        who_knows="Security",
        find=any_of(
            gap(
                r"anyone (?:with|who has|holding) (?:the|this|a|that) (?:link|URL)"
                r"|(?:public|shareable|share|sharing|magic|invite|invitation|download|reset|permanent) (?:link|URL)",
                unless=r"(?<!not )(?<!never )expir\w+|revo[kc]\w+|valid for|disabl\w+|single[- ]use|stops? working"
                r"|turn\w* off|regenerat\w+|lasts?",
                about=r"links?|URLs?|tokens?|invit\w+",
                hole="Access by link never ends",
                lack="the link has no expiry and nobody can revoke it once it is forwarded or leaked",
            ),
            gap(
                r"(?:never|does not|do not) expires?|no expiry|indefinitely|for ?ever"
                r"|(?:removed|former|departed|ex-) ?\w+ (?:\w+ )?(?:keeps?|retains?|still)(?: \w+)?",
                beside=r"links?|access|tokens?|sessions?|keys?|signed in|passwords?|invit\w+",
                excuse=r"revo[kc]\w+",
                hole="Access never ends: “{thing}”",
                lack="nothing revokes it when it leaks, or when the person is no longer entitled to it",
            ),
            gap(
                r"sequential (?:\w+ )?(?:IDs?|numbers?)|(?:URL|link|endpoint) (?:takes|contains|includes|uses)"
                r" (?:only |just )?(?:the|an?) (?:[\w']+ ){1,2}(?:ID|number)|(?:enter\w*|with|using) (?:only |just )"
                r"(?:the|their|an?) (?:\w+ )?(?:ID|number|email|surname|name|date of birth)",
                unless=r"unguessable|random\w*|signed[- ]in|logged[- ]in|authenticat\w+|token",
                about=r"URLs?|links?|endpoints?|IDs?|numbers?",
                hole="Details that others can guess are all that guards the data",
                lack="others can know or guess that, and there is no authorisation check",
            ),
            gap(
                r"(?:[4-8]|four|five|six)[- ]digit (?:\w+ )?(?:code|PIN)|one-time (?:code|password|passcode)",
                unless=r"attempts?|tries|guess\w*|rate[- ]limit\w*|lock(?:s|ed)? ?out|throttl\w+|wrong \w+",
                hole="Nothing stops someone guessing the {thing}",
                lack="it sets no rate limit or lockout against brute force",
            ),
            gap(
                r"(?:sign|log) in as (?:any|an?|the) \w+|impersonate(?: \w+){0,2}",
                unless=r"audit\w*|logged(?! in)|consent\w*|recorded",
                hole="Acting as someone else leaves no trace",
                lack="it has no consent, limit or audit log for that",
            ),
            gap(
                r"without (?:[\w']+ ){0,3}(?:consent|approval|permission|knowledge|knowing|being (?:notified"
                r"|told|asked)"
                r"|verif\w+|re-?authenticat\w+|password)|no (?:\w+ )?(?:verification|consent) is (?:needed|required)",
                beside=r"can|may|(?:is|are) \w+ed",
                hole="No consent or check: “{thing}”",
                lack="that lets one person act on another's account, money or data with no consent or check",
            ),
            gap(
                r"(?:regardless of|whichever|whatever) (?:[\w']+ ){0,2}(?:roles?|permissions?|teams?|access)"
                rf"|(?:any|every) (?:[\w-]+ )?(?:{ROLE}) can (?:\w+,? ){{1,4}}(?:any|all|every) \w+",
                hole="Permissions do not apply: “{thing}”",
                lack="that bypasses the roles and restrictions that decide who may see or change what",
            ),
            gap(
                r"(?:including|even) (?:[\w-]+ ){0,4}(?:public|external|anonymous|former|outside|unverified) \w+",
                beside=r"read|write|edit|access|see|view|open|download",
                hole="Outsiders get the same access as insiders",
                lack="it does not keep these untrusted parties from reading or tampering with what others rely on",
            ),
        ),
        fires_on="Anyone with the link can open the report.",
        quiet_on="Anyone with the link can open the report. The owner can revoke the link.",
        most=2,
        whole_spec=True,
    ),
)
