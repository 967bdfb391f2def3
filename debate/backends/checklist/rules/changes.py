"""Things that change after the happy path has ended."""

from debate.backends.checklist.finders import gap
from debate.backends.checklist.rule import Rule

RULES = (
    Rule(
        id="person-leaves",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Something depends on one person, and nothing covers their leaving",
        title="What if the {thing} leaves?",
        message="This depends on one person, the {thing}. If they leave, lose access or have their account "
        "deactivated or deleted, the spec does not say who takes over.",
        question="Who takes over from the {thing}, and what happens in the meantime?",
        find=gap(
            r"(?:only (?:by )?(?:the|its)|(?:belongs? to|owned by|runs? as|on behalf of|permissions of) "
            r"(?:the|its|their))"
            r" (?:\w+(?:'s)? )?(?P<thing>owner|creator|author|organi[sz]er)",
            unless=r"leaves?|left|deactivat\w+|offboard\w*|transfer\w*|reassign\w*|los(?:es|t) access"
            r"|(?:is|are) removed",
        ),
        fires_on="Only the creator can change a poll.",
        quiet_on="Only the creator can change a poll. If they leave, it passes to an admin.",
        whole_spec=True,
    ),
    Rule(
        id="downgrade",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="A feature or limit depends on the plan, and nothing covers a downgrade",
        title="What happens on leaving the {thing}?",
        message="This depends on the {thing}. When a customer downgrades or cancels, the spec does not say what "
        "becomes of what they already set up, or of anything over the lower limit.",
        question="After a downgrade, is it kept, frozen or deleted?",
        find=gap(
            r"(?:on|to|for|with|requires?) (?:the |an? )?(?:\w+ (?:and|or) )?"
            r"(?P<thing>(?:paid|pro|premium|business|enterprise|plus|team) (?:plan|tier)s?)",
            unless=r"downgrad\w+|(?:plan|subscription) (?:ends|lapses|expires|changes|is cancell?ed)"
            r"|chang\w+ (?:of )?plans?",
        ),
        fires_on="Custom domains are available on the Pro plan.",
        quiet_on="Custom domains are available on the Pro plan. After a downgrade they redirect for 30 days.",
        whole_spec=True,
    ),
    Rule(
        id="clock-change",
        role="qa",
        tag="EDGE_CASE",
        severity="minor",
        summary="People schedule a repeating time, and nothing covers daylight saving",
        title="What does “{thing}” do when the clocks change?",
        message="With daylight saving, a local time is skipped once a year and happens twice once a year, and it "
        "moves against other time zones. The spec does not say which clock a repeat follows.",
        question="Does it keep its local time, and what happens in the skipped or doubled hour?",
        find=gap(
            r"(?:recurring|repeating) (?:meeting|event|booking|schedule|shift|reminder|appointment)s?"
            r"|(?:picks?|chooses?|sets?|selects?) (?:[\w,]+ ){0,5}time of day",
            unless=r"daylight|DST|summer time|clocks? (?:change|go)\w*",
        ),
        fires_on="A host can create a recurring meeting.",
        quiet_on="A host can create a recurring meeting. It keeps the host's local time across daylight saving.",
        whole_spec=True,
    ),
    Rule(
        id="repeated-webhook",
        role="engineer",
        tag="APPROACH",
        severity="major",
        summary="A webhook drives a step, and nothing covers its coming twice, late or never",
        title="What if the {thing} comes twice, or never?",
        message="A {thing} can be delayed, lost, delivered out of order or duplicated. The spec assumes that exactly "
        "one arrives.",
        question="What stops a duplicate from acting twice, and what notices one that is missing?",
        find=gap(
            r"(?:receives?|when|on|via|by|through|sends us) (?:[\w']+ ){0,3}(?P<thing>webhook|callback(?= from))",
            unless=r"idempoten\w+|duplicat\w+|dedup\w*|twice|reconcil\w+|out of order|poll\w*|retr(?:y|ies|ied)",
        ),
        fires_on="The order ships when the bank's webhook arrives.",
        quiet_on="The order ships when the bank's webhook arrives. Duplicates are ignored, and we reconcile hourly.",
        whole_spec=True,
    ),
)
