"""What the playground's tests share. They run on the built site; see scripts/playground.sh."""

import fnmatch
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from browsers import BROWSER, DOWNLOADS, FOLDER, BrowserTest
from host import shared_host
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By

PHONE = {"width": 375, "height": 667, "deviceScaleFactor": 1, "mobile": True}
NOT_READY = ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException
PATIENCE = 40
CLEAR_STORES = """
const done = arguments[0];
localStorage.clear();
sessionStorage.clear();
indexedDB.databases().then((all) => Promise.all(all.map(({ name }) => new Promise((gone) => {
  indexedDB.deleteDatabase(name).onsuccess = gone;
})))).then(() => done());
"""
# As a paste does it: typing is slow, and the drivers cannot type every character.
FILL = """
const [field, text] = arguments;
field.focus();
const editor = field.cmTile?.root.view;
const changes = editor && { from: 0, to: editor.state.doc.length, insert: text };
if (editor) return editor.dispatch({ changes });
field.value = text;
field.dispatchEvent(new Event("input", { bubbles: true }));
field.dispatchEvent(new Event("change", { bubbles: true }));
"""


def in_firefox_too(test):
    """Marks a main test. Chromium runs them all."""
    test.in_firefox_too = True
    return test


def keyway(*arguments, stdin=None):
    """What the native program prints."""
    command = [os.environ["KEYWAY"], *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def corpus(path):
    if not os.environ.get("KEYWAY_CORPUS"):
        raise unittest.SkipTest("KEYWAY_CORPUS is not set")
    return Path(os.environ["KEYWAY_CORPUS"]) / path


class PlaygroundTest(BrowserTest):
    """Each test begins with empty stores, and fails on a script error or a stray request."""

    on_phone = False

    def __init_subclass__(cls):
        super().__init_subclass__()
        if BROWSER == "firefox":
            for name in fnmatch.filter(list(vars(cls)), "test*"):
                if not hasattr(getattr(cls, name), "in_firefox_too"):
                    delattr(cls, name)

    def setUp(self):
        super().setUp()
        self.host = shared_host()
        self.leave()
        self.browser.execute_async_script(CLEAR_STORES)
        self.host.strays.clear()
        shutil.rmtree(DOWNLOADS, ignore_errors=True)
        DOWNLOADS.mkdir()
        self.folder = FOLDER / self.id()
        self.folder.mkdir()
        if self.on_phone:
            self.emulate_phone()

    def tearDown(self):
        self.assert_no_errors()
        self.assertEqual(self.host.strays, [])

    def assert_no_errors(self):
        self.assertEqual(self.browser.execute_script("return window.errors ?? []"), [])

    def emulate_phone(self, **changes):
        """Chromium only."""
        send = self.browser.execute_cdp_cmd
        send("Emulation.setDeviceMetricsOverride", PHONE | changes)
        self.addCleanup(send, "Emulation.clearDeviceMetricsOverride", {})

    def leave(self):
        """Goes to an empty page of the same origin."""
        self.browser.get(self.host.origin + "/blank")

    def visit(self, fragment=""):
        """Loads the page, and waits until it has drawn itself."""
        self.browser.get(self.host.url + fragment)
        self.wait_for("main")

    def reload(self):
        self.assert_no_errors()
        self.browser.refresh()
        self.wait_for("main")

    def until(self, check):
        """Calls `check` until it neither fails an assertion nor misses an element."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return check()
            except (AssertionError, *NOT_READY):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.03)

    def wait_for(self, selector):
        return self.until(lambda: self.find(selector))

    def expect_text(self, selector, part):
        self.until(lambda: self.assertIn(part, self.find(selector).text))

    def button(self, name):
        """The visible button with this text or label; in the open dialog, if there is one."""

        def visible():
            scope = (self.find_all("dialog[open]") or [self.browser])[-1]
            path = f'.//button[normalize-space()="{name}" or @aria-label="{name}"]'
            found = [each for each in scope.find_elements(By.XPATH, path) if each.is_displayed()]
            self.assertTrue(found, f"no button is named {name}")
            return found[0]

        return self.until(visible)

    def click(self, name):
        self.until(lambda: self.button(name).click())

    def fill(self, selector, text):
        self.browser.execute_script(FILL, self.wait_for(selector), text)

    def downloaded(self, name):
        file = DOWNLOADS / name
        # Firefox makes an empty file first.
        self.until(lambda: self.assertTrue(file.exists() and file.stat().st_size > 0, name))
        return file
