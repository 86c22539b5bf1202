"""What the tests share: one browser, a scratch folder, and two runs with a few faults."""

import atexit
import functools
import os
import pathlib
import subprocess
import tempfile
import unittest
import urllib.parse

from browser import Browser
from samples import failed_call, write_log, write_suite, wrong_values

POCL = ("diff", "data/runs/pocl-6.0", "data/runs/pocl-7.1")
ARG_INFO = ("diff", "data/arginfo/clean.log", "data/arginfo/unsigned-volatile.log")
MOST_NODES = 3000
PHONE = {"width": 390, "height": 700}


@functools.cache
def the_browser():
    browser = Browser(os.environ["TEST_BROWSER"])
    atexit.register(browser.close)
    return browser


class PageCase(unittest.TestCase):
    def setUp(self):
        self.browser = the_browser()
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = pathlib.Path(folder.name)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def ctsdiff(self, *arguments):
        done = subprocess.run([os.environ["CTSDIFF"], *arguments], capture_output=True)
        self.assertIn(done.returncode, (0, 1), done.stderr)

    def show(self, *arguments, **window):
        page = self.scratch / "report.html"
        self.ctsdiff(*arguments, "-o", page)
        self.browser.open(page, **window)
        return self.browser

    def log(self, name, values=()):
        return write_log(self.scratch / name, values)

    def faults(self):
        """A diff in which three tests flip bits, two fail to map, one says nothing, and one failed before."""
        old, new = self.scratch / "old", self.scratch / "new"
        standing = failed_call("CL_OUT_OF_HOST_MEMORY")
        write_suite(old / "basic.log", hostptr=None, loop=None, constant=None, sizeof=None, barrier=standing)
        write_suite(old / "buffers.log", buffer_copy=None, buffer_read_int=None, buffer_map_read_int=None)
        write_suite(new / "basic.log", hostptr=failed_call("CL_MAP_FAILURE"), loop="starting\n" + wrong_values(3),
                    constant=wrong_values(2), sizeof="it went wrong\n", barrier=standing)
        write_suite(new / "buffers.log", buffer_copy=wrong_values(2), buffer_read_int=None,
                    buffer_map_read_int=failed_call("CL_MAP_FAILURE"))
        return "diff", old, new

    def assert_fits_the_window(self):
        self.assertTrue(self.browser.value(
            "document.documentElement.scrollWidth <= document.documentElement.clientWidth"))

    def assert_in_view(self, selector, text=""):
        """Its top is in the window, and nothing lies over it."""
        box = self.browser.box(selector, text)
        self.assertTrue(self.browser.value(
            "document.elementFromPoint(arguments[0], arguments[1])?.closest(arguments[2])"
            "?.textContent.includes(arguments[3])", box["left"] + box["width"] / 2, box["top"] + 4, selector, text), box)

    def view(self):
        """All that the reader sees."""
        return self.browser.value("[document.querySelector('header').innerText, document.querySelector('main').innerText,"
                                  " ...[...document.querySelectorAll('#search, select')].map((n) => n.value)]")

    def assert_survives_reload_and_back(self, selector, text=""):
        """The view stays, and that row stays where it is."""
        page = self.browser
        self.assert_in_view(selector, text)
        view, top = self.view(), page.top_of(selector, text)

        def leave_and_return():
            page.follow("q=absurd")
            page.back()

        for step in (page.reload, leave_and_return, lambda: page.visit(page.link())):
            step()
            self.assertEqual(self.view(), view)
            self.assertAlmostEqual(page.top_of(selector, text), top, delta=2)

    def search(self, query):
        self.browser.follow(urllib.parse.urlencode({"q": query}))
        return self.browser
