"""Headless Chromium, for tests of what a person would see."""

import shutil
from contextlib import contextmanager

import pytest

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 740}

# Without these, Chromium calls home at every start.
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    """Yield a Playwright `Browser` that drives the Chromium on PATH, and close it afterwards."""
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = next(found, None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def new_page(browser, viewport=DESKTOP, **options):
    """Yield a page with no history, and with time-outs that suit a loaded machine."""
    context = browser.new_context(viewport=viewport, **options)
    context.set_default_timeout(120_000)
    try:
        yield context.new_page()
    finally:
        context.close()
