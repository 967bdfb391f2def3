"""Builds the small files that these tests read, and reads Word files back without the product's help."""

import io
import zipfile

import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from lxml import etree
from PIL import Image

from debate.core.edits import Edit
from debate.core.observations import Observation

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
NAMESPACES = (
    f'xmlns:w="{W[1:-1]}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
BY_SAM = 'w:id="900" w:author="Sam" w:date="2025-01-01T00:00:00Z"'
PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010806000000"
    "1f15c4890000000d49444154789c6360f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def picture(color="red", size=(400, 300), form="PNG", **options):
    Image.new("RGB", size, color).save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def word_file(*blocks, **parts):
    """The least that Word opens. Each block is a table, or what a paragraph holds; each part is its inner XML."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = "http://schemas.openxmlformats.org/package/2006"
    body = "".join(block if block.startswith("<w:tbl>") else f"<w:p>{block}</w:p>" for block in blocks)
    parts = {"document": f"<w:body>{body}<w:sectPr/></w:body>", "styles": "", **parts}

    def links(*pairs):
        inner = (f'<Relationship Id="{kind}" Type="{office}/{kind}" Target="{to}"/>' for kind, to in pairs)
        return f'<Relationships xmlns="{package}/relationships">{"".join(inner)}</Relationships>'

    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = (f'<Override PartName="/word/{name}.xml" ContentType="{kind}.{name}+xml"/>' for name in parts)
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{package}/content-types">{"".join(types)}</Types>'.replace(
                ".document+", ".document.main+"
            ),
            "_rels/.rels": links(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": links(*((name, f"{name}.xml") for name in parts if name != "document")),
            **{f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )


def table(*rows):
    """A row is its settings, and then the text of each cell."""
    cells = ("".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in texts) for _, *texts in rows)
    inner = (f"<w:tr><w:trPr>{row[0]}</w:trPr>{xml}</w:tr>" for row, xml in zip(rows, cells, strict=True))
    return f"<w:tbl>{''.join(inner)}</w:tbl>"


def mock_ups_and_comments():
    """Two mock-ups, three open comments of which one has a reply, and one that is resolved."""
    document = blank_document()
    document.add_heading("Gift cards", 1)
    for before, words, after, said, author in (
        ("A card costs ", "$5", " to send.", "Finance says 3.", "Sam"),
        ("A refund costs ", "$5", " too.", "Why?", "Priya"),
        ("Cards ", "never expire", ".", "Ask legal.", "Sam"),
        ("Codes have ", "16 digits", ".", "Too long.", "Lee"),
    ):
        add_xml(document, run(before) + run(words, "<w:b/>") + run(after))
        document.add_comment(document.paragraphs[-1].runs[1], said, author=author)
    document.add_comment(document.paragraphs[1].runs[1], "They agreed to 4.", author="Lee")
    document.add_picture(io.BytesIO(picture("red")))
    document.add_paragraph("The wallet", "Caption")
    document.add_picture(io.BytesIO(picture("blue")))._inline.docPr.set("descr", "Checkout [new]")
    for number, comment in enumerate(document.comments):
        comment.paragraphs[-1]._p.set("{http://schemas.microsoft.com/office/word/2010/wordml}paraId", f"0{number}")
    states = '<x:commentEx x:paraId="03" x:done="1"/><x:commentEx x:paraId="04" x:paraIdParent="00" x:done="0"/>'
    extended = f'<x:commentsEx xmlns:x="http://schemas.microsoft.com/office/word/2012/wordml">{states}</x:commentsEx>'
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml"
    part = Part(PackURI("/word/commentsExtended.xml"), kind, extended.encode())
    document.part.relate_to(part, "http://schemas.microsoft.com/office/2011/relationships/commentsExtended")
    return saved(document)


def add_xml(document, content):
    document.element.body[-1].addprevious(parse_xml(f"<w:p {NAMESPACES}>{content}</w:p>"))


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def blank_document():
    """Without the template's hundred table styles, which take most of a second to read."""
    document = docx.Document()
    for unused in document.styles.element.xpath('w:latentStyles | w:style[@w:type="table"]'):
        unused.getparent().remove(unused)
    return document


def word_spec():
    document = blank_document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Gift cards", 1)
    add_xml(document, run("Cards expire ") + run("after a while", "<w:b/>") + run(" and cannot be ref") + run("unded."))
    document.add_comment(document.paragraphs[-1].runs[0], "Ask legal", author="Sam")
    add_xml(
        document,
        run("Balances show ")
        + f"<w:ins {BY_SAM}>{run('in the wallet and at checkout')}</w:ins>"
        + f"<w:del {BY_SAM}><w:r><w:delText>nowhere</w:delText></w:r></w:del>"
        + run("."),
    )
    box = f"<v:textbox><w:txbxContent><w:p>{run('Fraud checks come later.')}</w:p></w:txbxContent></v:textbox>"
    add_xml(document, f"{run('Risks are boxed.')}<w:r><w:pict><v:oval>{box}</v:oval></w:pict></w:r>")
    add_xml(document, run("The caps are in ") + f'<w:fldSimple w:instr="REF caps">{run("Table 1")}</w:fldSimple>')
    document.add_picture(io.BytesIO(PICTURE))
    document.add_heading("Steps", 2)
    document.add_paragraph("Pick an amount.", "List Number")
    document.add_paragraph("Pay by card.", "List Number")
    document.add_paragraph("Receipts go by email.\nThey have no prices.")
    document.add_paragraph("Send the card.", "List Number")
    document.add_paragraph("Works offline", "List Bullet")
    table = document.add_table(0, 3)
    for row in (("Plan", "Cap", "Note"), ("Free", "None", ""), ("Team", "None", "Per seat\nBilled a|b")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.add_paragraph("礼品卡在一年后过期。")
    return saved(document)


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def words_at(x, y, text, size=10):
    return f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET\n"


def pdf(pages, trailer="", annotations=()):
    """Each page is its drawing commands. The annotations are on the first, and are objects 100 and up."""
    notes = " ".join(f"{100 + number} 0 R" for number in range(len(annotations)))
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{notes}]>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        resources += f"/Annots[{notes}]" if len(objects) == 3 else ""
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{source}\nendobj\n" for number, source in enumerate(objects, 1))
    body += "".join(f"{number} 0 obj\n<</Type/Annot{note}>>\nendobj\n" for number, note in enumerate(annotations, 100))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


def pdf_spec():
    first = [
        words_at(72, 700, "Gift cards", 18),
        words_at(72, 670, "A buyer picks an amount and the shop sends a well-"),
        words_at(72, 658, "known code, which the recipient can spend at check-"),
        words_at(72, 646, "out within a year."),
        words_at(72, 620, "• No checkout fee"),
        words_at(72, 608, "• No refunds"),
        *(f"72 {y} m 372 {y} l S\n" for y in (580, 560, 520)),
        *(f"{x} 580 m {x} 520 l S\n" for x in (72, 222, 372)),
        *(words_at(x, y, text) for x, y, text in ((76, 566, "Plan"), (226, 566, "Cap"), (76, 546, "Free"))),
        words_at(226, 546, "Ten cards") + words_at(226, 534, "a month"),
        words_at(72, 100, "The balance of a card is shown in the wallet and on"),
    ]
    pages = ["".join(first), words_at(72, 700, "every receipt."), words_at(72, 700, "Support can void a card.")]
    head = words_at(72, 760, "Acme draft")
    return pdf([head + page + words_at(280, 40, f"Page {number} of 3") for number, page in enumerate(pages, 1)])


def settled(data, accept):
    """The file as Word leaves it once all of Spec Debate's changes are accepted or rejected."""
    parts = unzipped(data)
    body = etree.fromstring(parts["word/document.xml"])
    goes, stays = (f"{W}del", f"{W}ins") if accept else (f"{W}ins", f"{W}del")
    ours = [mark for mark in body.iter(goes, stays, f"{W}pPrChange") if mark.get(f"{W}author") == "Spec Debate"]
    joined = []
    for mark in ours:
        holder = mark.getparent()
        if mark.tag == f"{W}pPrChange" and not accept:
            holder[:] = [*mark[0], *holder.findall(f"{W}rPr")]
            continue
        if mark.tag == goes and holder.tag == f"{W}trPr":
            holder.getparent().getparent().remove(holder.getparent())
        elif mark.tag == goes and holder.tag == f"{W}rPr":
            joined.append(holder.getparent().getparent())
        elif mark.tag == stays:
            for child in list(mark):
                for text in child.iter(f"{W}delText"):
                    text.tag = f"{W}t"
                mark.addprevious(child)
        holder.remove(mark)
    for table in [table for table in body.iter(f"{W}tbl") if table.find(f"{W}tr") is None]:
        table.getparent().remove(table)
    for paragraph in [element for element in joined if body in element.iterancestors()]:
        content = [child for child in paragraph if child.tag != f"{W}pPr"]
        following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl"))
        if following.tag == f"{W}p":
            at = len(following.findall(f"{W}pPr"))
            following[at:at] = content
        paragraph.getparent().remove(paragraph)
    return zipped({**parts, "word/document.xml": etree.tostring(body)})


def comments(data):
    """The words that each comment is on, its author and its text."""
    document = docx.Document(io.BytesIO(data))
    covered, open_ids = {}, set()
    for node in document.element.iter(f"{W}commentRangeStart", f"{W}commentRangeEnd", f"{W}t", f"{W}delText"):
        if node.tag.startswith(f"{W}comment"):
            open_ids ^= {int(node.get(f"{W}id"))}
        else:
            covered |= {comment_id: covered.get(comment_id, "") + (node.text or "") for comment_id in open_ids}
    return [(covered.get(comment.comment_id, ""), comment.author, comment.text) for comment in document.comments]


def edit(spec, before, after, *points):
    start = spec.index(before)
    return Edit(id=before, start=start, end=start + len(before), before=before, after=after, observations=points)


def point(*quotes, **fields):
    usual = {"id": "QA-1", "agent_id": "qa", "agent_name": "QA Engineer", "role": "qa", "color": "#123456"}
    said = {"tag": "EDGE_CASE", "title": "No limit", "text": "It matters."}
    return Observation(**{**usual, **said, **fields}, quotes=quotes)
