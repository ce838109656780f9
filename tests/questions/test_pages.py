"""The report and Neo4j Browser, in Chromium."""

import shutil
from urllib.parse import urlsplit

import pytest

from mirgraph.graphdb import browser
from tests.questions.conftest import DISEASE
from tests.samples import NASTY


@pytest.fixture
def page():
    """It can reach only this machine, and notes its faults and every host that it tries."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"]
        page = playwright.chromium.launch(executable_path=chromium, args=options).new_page()
        page.hosts, page.faults = set(), []
        page.on(
            "requestfailed", lambda request: request.failure == "csp" or page.hosts.add(urlsplit(request.url).hostname)
        )
        page.on("response", lambda response: page.hosts.add(urlsplit(response.url).hostname))
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("dialog", lambda dialog: page.faults.append(dialog.message))
        yield page


def test_the_report_works_offline(built, page, tmp_path):
    built.report(DISEASE, tmp_path / "report.html", top=8)
    page.goto((tmp_path / "report.html").as_uri())
    table = built.show(DISEASE, top=8)

    def column(status, number):
        return page.locator(f"#{status}-table tbody tr:visible td:nth-child({number})").all_inner_texts()

    for status, rows in table.groupby("status"):
        assert column(status, 1) == rows["mirna"].tolist()
    for descending in (True, False):
        page.click("#known-table th:has-text('Papers') button")
        assert list(map(int, column("known", 5))) == sorted(table["papers"].dropna(), reverse=descending)
    page.fill("[data-table=known-table]", "MIR-903")
    page.click("#known-table tr:visible summary")
    assert NASTY in column("known", 7)[0]
    page.click("#predicted-table summary")
    assert "PMID" in column("predicted", 8)[0]
    assert page.evaluate("drawn.similarity.nodes().length") == 8
    page.evaluate("void drawn.evidence.nodes('.predicted')[0].emit('tap')")
    assert 0 < page.evaluate("drawn.evidence.$('.faded').length") < page.evaluate("drawn.evidence.$().length")
    assert all(text in page.inner_text("body") for text in ("Average precision", "Cui lab", "v3.2"))
    assert (page.faults, page.hosts - {None}) == ([], set())


def test_names_stay_text_in_the_report(built, page, tmp_path):
    built.report(NASTY, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.inner_text("h1") == f"miRNAs in {NASTY}"
    assert page.evaluate("drawn.evidence.$('.asked').id()") == NASTY
    assert NASTY in page.locator("#known-table details").first.text_content()
    assert page.faults == []


@pytest.mark.parametrize(("question", "query"), browser.questions(demo=True), ids=browser.QUESTIONS)
def test_each_of_the_guides_questions_has_an_answer(built, question, query):
    assert question.endswith(("?", "tests."))
    assert len(built.query(query))


def test_browser_lands_in_the_guide_and_draws_an_answer_without_leaving_this_machine(built, cli, page):
    words = cli("db", "browser").stdout.split()
    assert " ".join(words).endswith(str(built.server.password_file))
    page.goto(words[1])
    page.fill("[data-testid=password]", built.server.password_file.read_text().strip())
    page.click("[data-testid=connect]")
    page.get_by_text("twelve questions to click").wait_for()
    page.locator("[data-testid=nextSlide]").first.click()
    page.locator("pre.runnable:visible").first.click()
    page.click("[data-testid=editor-Run]")
    page.locator("g.node:has-text('demo-mir-') circle[fill='#F0E442']").first.wait_for()
    page.locator("g.relationship path[fill='#D55E00'], g.relationship path[fill='#0072B2']").first.wait_for()
    assert page.hosts - {None} == {"localhost"}
