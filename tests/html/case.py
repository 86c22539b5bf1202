"""What the tests share: one browser, a scratch folder, and two runs with a few faults."""

import atexit
import functools
import os
import pathlib
import subprocess
import tempfile
import unittest

from browser import Browser
from samples import failed_call, write_log, write_suite, wrong_values

POCL = ("diff", "data/runs/pocl-6.0", "data/runs/pocl-7.1")
MOST_NODES = 3000


@functools.cache
def the_browser():
    browser = Browser()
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

    def assert_in_view(self, selector):
        self.assertTrue(0 <= self.browser.top_of(selector) < self.browser.value("innerHeight") - 20)
