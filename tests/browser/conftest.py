import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium, pocket
from tests.support.process import ServerProcess

TIMEOUT_MS = 60_000  # The pocket edition starts Python again after a reload, on a busy machine too.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection")


# Playwright keeps an event loop running in this thread, so it must stop before other folders' tests.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, chromium.FRUGAL)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server") / "data", seeded=True) as running:
        yield running


@pytest.fixture(scope="session")
def pocket_edition(tmp_path_factory, worker_id):
    """Built once, by whichever test process needs it first."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "pocket"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "service-worker.js").exists():
            pocket.build(folder, seeded=True)
    return folder


@pytest.fixture
def static_host(pocket_edition):
    with pocket.StaticHost(pocket_edition) as serving:
        yield serving


@pytest.fixture
def device(browser, server):
    """Opens a page in a browser of its own. Any script error or policy violation fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOISE):
            faults.append(message.text)

    def open_page(where="/", kind=chromium.PHONE, **options):
        context = browser.new_context(**{**kind, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(error.stack))
        if isinstance(where, str):
            page.goto(where if where.startswith("http") else chromium.address(server, where))
            if page.locator("#app").count():  # Some tests start outside the client, to prepare for it.
                page.wait_for_selector("main", state="attached")
        else:
            page.goto(chromium.seat_link(where))
            page.wait_for_selector("[data-version], .seats, .winner-card")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
