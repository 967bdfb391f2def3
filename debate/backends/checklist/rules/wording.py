"""Words that stand where a number or a decision should be."""

from debate.backends.checklist.looseness import judgements, unexplained, unquantified, unset_limits
from debate.backends.checklist.rule import Rule

_SPAN = r"(?:seconds|minutes|hours|days|weeks|months)"
_TASTE = (
    r"intuitive|(?:user[- ])?friendly|easy|simple|seamless|delightful|modern|robust|polished|professional|effortless"
    r"|frictionless|smooth|clean|clear|pleasant|natural|comfortable|convenient|attractive|appealing|engaging|elegant"
    r"|beautiful|fun|enjoyable|calm|reassuring|welcoming|helpful|useful|obvious|understandable|legible|readable|crisp"
    r"|unobtrusive|intrusive|subtle|discreet|prominent|lightweight|efficient|reliable|secure"
    r"|(?<!completely )accurate|fair|gentle"
    r"|acceptable|satisfactory|reasonable|appropriate|adequate|good|great|excellent|minimal|negligible|noticeable"
    r"|straightforward|painless|trustworthy|respectful|sensible|concise|usable|tasteful|relevant|high[- ]quality"
    r"|(?:seamless|smooth|natural|noticeab|undu|unnecessari|excessive|reasonab|significant|reliab|efficient|comfortab"
    r"|sensib|adequate|sufficient|effortless|intuitive|accurate)ly|annoy\w*|overwhelm\w*|distract\w*|confus\w+"
    r"|frustrat\w+|clutter\w*|disrupti\w+|alarming|at a glance|plain (?:language|English)|messy|cope with"
    r"|too (?!(?:low|high|many|few|large|big|old|late|far|long|short)\b)\w+"
)
# After "must be", any other word is taken for a matter of taste.
_CHECKABLE = (
    r"(?:\w+(?:ed|en|wn|[ai]ble)|set|sent|kept|paid|made|built|held|met|read|run|\w*done|deterministic|unique"
    r"|present|empty|blank|open"
    r"|on|off|true|false|zero|equal|identical|optional|mandatory|public|private|active|online|offline|valid|positive"
    r"|negative|numeric|free|complete|anonymous|read-only|atomic|idempotent|fast|quick|instant|responsive|there)\b"
)
_RUNS_ON = r"(?: enough)?(?: to \w+| (?!and|or|in|on|at|for|the|an?|to|with|when|while|by|as|of|even|so|that)\w+)?"

RULES = (
    Rule(
        id="threshold-without-number",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A threshold or amount with no number, such as “too many attempts”",
        title="“{thing}” has no number",
        message="The behaviour turns on “{thing}”, but the spec gives no threshold or amount. It is too vague to "
        "test, and the engineer will pick the limit.",
        question="What exact figure does “{thing}” stand for?",
        find=unquantified(
            r"too (?:many|few) \w+(?: attempts)?|(?!(?:is|are|has|have|not|be|or|and|with|fast|good"
            r"|quickly) )[a-z]+(?<!s) enough|an? (?:substantial|significant|large|high) \w+(?<!number)"
            r"|too (?:large|big|long|old|often|far|high|great|late|close|short)"
            # A balance is too low when it is less than the price.
            r"|(?<!balance is )(?<!credit is )(?<!funds are )too low"
            r"|(?:after|for) (?:several|multiple|repeated|a few|many|a number of) (?:\w+ )?"
            r"(?:attempts|failures|tries|retries"
            r"|reports|violations|times|no-shows|cancellations|reminders)"
            r"|(?:an?|some) (?:certain|set|reasonable|small|limited|sufficient|minimum|maximum) "
            r"(?:number(?: of \w+)?|amount|size|limit"
            r"|threshold|fee|percentage|value|distance|level)|a (?:percentage|portion|fraction) of(?: \w+){1,2}"
            r"|(?:very |unusually )?(?:large|big|excessive|small(?= bal| ord)) "
            r"(?!screens|windows|numbers|volumes|fonts|as\b|is\b)[a-z]{3,}s"
            r"|(?:is|are|runs?|gets?) low|(?:is|are) rate[- ]limited|a few times"
            r"|(?:(?<=after )|(?<=with ))repeated (?:\w+ )?\w+s|(?<=who )repeatedly \w+"
        ),
        fires_on="The account is locked after too many failed attempts.",
        quiet_on="The account is locked after too many failed attempts. The limit is 5 attempts in an hour.",
    ),
    Rule(
        id="unset-limit",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A named limit or period that is never given a value",
        title="The “{thing}” has no value",
        message="A rule depends on the “{thing}”, which is never defined: the spec gives no number and does not say "
        "who sets it.",
        question="What is the {thing}, and who can change it?",
        find=unset_limits,
        fires_on="Orders above the approval threshold go to Finance.",
        quiet_on="Orders above the approval threshold go to Finance.\n\nThe approval threshold starts at $500.",
    ),
    Rule(
        id="judgement-word",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="The product must pick what is “similar”, “nearby” or “relevant”, with no criteria",
        title="What counts as “{thing}”?",
        message="“{thing}” is vague: software needs a rule or threshold to decide it, and the spec does not define "
        "one.",
        question="What is the exact rule for “{thing}”?",
        find=judgements,
        fires_on="The job is offered to nearby couriers.",
        quiet_on="The job is offered to nearby couriers. Nearby means within 2 km of the shop.",
    ),
    Rule(
        id="deadline-without-number",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A deadline, delay or interval with no length, such as “after a while”",
        title="How long is “{thing}”?",
        message="The timing rests on “{thing}”, with no number. It is too vague to test: nobody can say when it is "
        "early or late.",
        question="What exact length of time does “{thing}” stand for?",
        find=unquantified(
            rf"(?<!may take )(?:a few|several|some|a couple of|a number of|recent) {_SPAN}"
            r"|(?:after|for) (?:a while|some time)"
            r"|an? (?:short|long|certain|set|reasonable|limited|brief|extended|suitable) (?:amount of )?(?:period|time"
            r"|while|delay|window|timeframe)|a period of (?:time|inactivity)|periodically|(?:at )?regular intervals"
            r"|regularly|occasional(?:ly)?|frequently|from time to time|promptly"
            r"|in a timely \w+|as soon as possible|shortly(?: before| after)?|in good time"
            r"|in time (?:for|to)"
            r"|(?:well )?(?:(?<!\w\ws )in advance|ahead of time)|soon(?<!as soon)|as long as (?:needed|necessary)"
            r"|eventually|in due course"
            r"|(?:after|for) (?:prolonged|extended) \w+|soon after"
            r"|(?:close to|near) (?:the|its) (?:deadline|due date|start|expiry)|about to expire",
            "time",
        ),
        fires_on="Unpaid orders are cancelled after a while.",
        quiet_on="Unpaid orders are cancelled after a while. That wait is 30 minutes.",
    ),
    Rule(
        id="speed-without-number",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise of speed, capacity or availability with no figure",
        title="“{thing}” has no figure to build to",
        message="“{thing}” is vague: it sets no measurable target, such as a response time or a load. Different "
        "readings mean different designs, and no test can pass or fail it.",
        question="How many seconds is acceptable, for what share of requests, and under what load?",
        find=unquantified(
            r"(?:be|is|are|feels?|stays?|remains?) (?:very |reasonably )?(?P<thing>fast|quick|snappy|performant"
            r"|instant)"
            r"|(?:load|respond|return|open|appear|render|complete|run|update|sync|finish|show|arrive)\w* "
            r"(?:[\w']+ ){0,3}"
            r"(?:quickly|fast|instantly)"
            r"|(?:in |near[- ])real[- ]time|(?:quickly|fast) enough"
            r"|(?:low|minimal|acceptable|good|high) (?:latency|performance|delay)"
            r"|(?:no|without) noticeable (?:delay|lag)|performs? well|(?:feels?|be|stays?|remains?) responsive(?! to)"
            r"|(?:be|is) (?:highly )?scalable|(?:must|should|will) scale|highly available|high availability"
            r"|(?:handle|support|cope with)s? (?:an? )?(?:large|high|heavy|peak)(?: numbers? of| volumes? of)? \w+",
            "time",
        ),
        fires_on="Search must be fast.",
        quiet_on="Search must be fast: under 300 ms for 95% of queries.",
    ),
    Rule(
        id="untestable",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="A requirement that is a matter of taste, such as “must be intuitive”",
        title="Nobody can test “{thing}”",
        message="“{thing}” is subjective and not measurable, so two people can disagree for ever about whether this "
        "requirement is met.",
        question="What would someone see or measure that shows it is met?",
        find=unexplained(
            r"(?:(?:must|should|shall|needs? to|ha(?:s|ve) to)(?! (?:not )?(?:clear|clean|secure|work (?:well|great)))"
            r"(?: [\w',-]+){0,10}?|(?:is|are|be|feels?|looks?|sounds?|remains?|stays?)(?: very| \w+ly| \w+ and)?)"
            rf" (?P<thing>(?:{_TASTE}){_RUNS_ON})|(?:suitab|appropriate|sufficient|reasonab|adequate|acceptab)ly \w+"
            rf"|an? (?:{_TASTE})(?:,| and)? (?:\w+ )?(?:tone|way|manner|experience|design|style|quality|pace|level)"
            r"|(?:must|should|shall) (?:not |never )?(?:\w+ )?(?:feel|seem|sound|look(?! up| for| at| like))"
            r" (?:like )?(?:an? )?\w+"
            rf"|(?:must|should|shall) (?:not |never )?(?:be|remain|stay) (?!{_CHECKABLE})[a-z-]+(?=[.,]| and "
            rf"| without )"
            r"|works? (?:correctly|properly|smoothly|seamlessly|as expected)"
            r"|users (?:are (?:happy|satisfied)|love|like it)"
        ),
        fires_on="The editor must be intuitive.",
        quiet_on="The editor must be intuitive: 8 of 10 new users publish a page without help.",
    ),
    Rule(
        id="left-to-judgement",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="Behaviour left to the builder, such as “handled gracefully” or “where possible”",
        title="“{thing}” leaves the behaviour open",
        message="“{thing}” is vague about what actually happens, or when. Almost any result would pass, so there is "
        "nothing to test.",
        question="What exactly should happen, and in which cases?",
        find=unexplained(
            r"handle[ds]? (?:\w+ ){0,3}(?:gracefully|appropriately|properly|accordingly|sensibly)|gracefully handles?"
            r"|(?:fails?|degrades?) gracefully|(?:as|where|when|if) "
            r"(?:appropriate|necessary|warranted|permitted|applicable)"
            r"|whe(?:n|re|never|rever) (?:possible|feasible|practical)(?=,? (?:\w+ ){1,4}(?:must|shall|should|will) )"
            r"|(?:must|shall|should|will) (?:[\w,'-]+ ){1,12}whe(?:n|re|never|rever) (?:possible|feasible|practical)"
            r"|at (?:their|our) discretion|best[- ]effort|industry[- ]standard \w+"
            r"|(?:appropriate|suitable) (?:action|error|message|measures|steps|handling)s?"
            r"|follows? (?:\w+ )?best practices?"
            r"|all (?:relevant|applicable|major|common) \w+|bi-?(?:weekly|monthly)"
            r"|(?:support|accept|export|import)s?\b[^.]{0,80}?"
            r"(?P<thing>[\w-]+, [\w -]{1,25},? (?:etc|and so on))"
        ),
        fires_on="Sync conflicts are handled gracefully.",
        quiet_on="Sync conflicts are handled gracefully: the newer edit wins and the older is kept in History.",
    ),
)
