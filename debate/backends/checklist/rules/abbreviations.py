"""Abbreviations that only the author's team knows."""

import re
from collections import Counter
from collections.abc import Iterator

from debate.backends.checklist.definitions import explained
from debate.backends.checklist.document import Document
from debate.backends.checklist.rule import Hit, Rule

_ABBREVIATION = re.compile(r"(?<![\w+./-])(?<![A-Z] )([A-Z]{3,4})s?(?![\w+/-]| [A-Z]{2}| ?\d)")
_MOST_CHECKED = 20
_WELL_KNOWN = frozenset(
    re.findall(
        r"\w+",
        """AAA ACH AES API ARR ATM AWS BCC BST CCPA CDN CEO CET CEST CFO CLI CMS CPU CRM CRUD CSAT CSS CST CSV CTA CTO
        CTR CVV DAU DNS DOCX DST ERP EST ETA EUR FAQ GBP GDPR GIF GMT GPS GUI HEIC HRIS HTML HTTP IBAN ICS IANA ISO JPEG
        JPG JSON JWT KPI LLM LMS MAU MFA MRR MVP NFC NPS OCR OIDC OKR OTP PCI PDF PII PIN PNG POS PRD PST PTO RAM REST
        RFC ROI RSS RSVP SAML SCIM SDK SEO SFTP SKU SLA SMS SMTP SQL SSL SSO SVG TBA TBC TBD TLS TODO TOTP TTL URI URL
        DOM FIFO GPU LRU MRU SHA SSH TCP USA USB USD UTC UTF UUID VAT VIP VPN WAU WCAG XLSX XML YAML ZIP""",
    )
)


def _unexplained(document: Document) -> Iterator[Hit]:
    uses = [(each, name) for each in document.requirements for name in _ABBREVIATION.findall(each.said)]
    ordinary = set(re.findall(r"\b[a-z]+", document.text))
    counts = Counter(name for _, name in uses if name not in _WELL_KNOWN and name.lower() not in ordinary)
    for name, count in counts.most_common(_MOST_CHECKED):
        spelled_out = re.search(r"\b" + r"[a-z]+[ -]".join(name), document.text)
        if count > 1 and not spelled_out and not explained(document, name):
            yield Hit(next(each for each, used in uses if used == name), thing=name)


RULES = (
    Rule(
        id="abbreviation",
        role="pm",
        tag="SUGGESTION",
        severity="minor",
        summary="An uncommon abbreviation that requirements rely on and nothing spells out",
        title="“{thing}” is never spelled out",
        message="Several requirements rely on “{thing}”, which the spec does not define. A reader from another team "
        "will have to guess what it is.",
        question="What does “{thing}” stand for, and what is it?",
        find=_unexplained,
        fires_on="Each return needs an RMA. The RMA is printed on the label.",
        quiet_on="Each return needs a return authorisation (RMA). The RMA is printed on the label.",
    ),
)
