"""Neo4j Browser with mirgraph's guide and styles inside, so that all three come from the server's own port."""

import hashlib
import html
import json
import re
import shutil
import zipfile
from pathlib import Path

from mirgraph import cypher
from mirgraph.atomic import replacing

QUESTIONS = (
    *("deregulated", "candidates", "conflicts", "evidence", "biomarkers", "narrower", "alike"),
    *("diseases_of", "targets_of", "pathways_of", "regulators", "diseases"),
)
"""The named queries that the guide has, in order. The first line of each is its question."""
DEMO_NAMES = {"disease": "Fictitious Quill Diseases", "mirna": "demo-mir-1a", "gene": "DEMO3"}
GUIDE = Path(__file__).with_name("guide.html")


def with_guide(jar: Path, demo: bool) -> Path:
    """A copy of Browser's jar. It stays in the cache, because Neo4j cannot serve one from a path with accents."""
    files = {"guide.html": guide(demo), "style.grass": GUIDE.with_name("style.grass").read_text()}
    copy = jar.with_stem(f"{jar.stem}_{hashlib.sha256(str(files).encode()).hexdigest()[:12]}")
    if not zipfile.is_zipfile(copy):
        with replacing(copy) as draft, zipfile.ZipFile(shutil.copyfile(jar, draft), "a") as archive:
            for name, text in files.items():
                archive.writestr(f"browser/mirgraph/{name}", text)
    return copy


def guide(demo: bool) -> str:
    slides = [
        f'<slide><h3>{html.escape(question)}</h3><pre class="code runnable">{html.escape(query)}</pre>'
        "<p>Click the query, change a name in it if you like, and press the run button at the top.</p></slide>"
        for question, query in questions(demo)
    ]
    return GUIDE.read_text().replace("<!-- questions -->", "\n".join(slides))


def questions(demo: bool) -> list[tuple[str, str]]:
    """Each question, and its query with example names in place of the parameters."""
    found = []
    for name in QUESTIONS:
        text = cypher.text(name)
        query = re.sub(r"^//.*\n", "", text, flags=re.MULTILINE).strip()
        for key, value in (cypher.defaults(name) | (DEMO_NAMES if demo else {})).items():
            query = query.replace(f"${key}", json.dumps(value))
        found.append((text.splitlines()[0].removeprefix("// "), query))
    return found
