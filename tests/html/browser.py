"""Headless Chromium, driven through chromedriver's WebDriver interface on loopback."""

import http.client
import json
import os
import re
import shutil
import subprocess
import time

TAB, ENTER, END = "\ue004", "\ue007", "\ue010"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"
PATIENCE_SECONDS = 120

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"]


def program(name):
    path = shutil.which(os.environ.get(name.upper(), name))
    if not path:
        raise RuntimeError(f"{name} was not found; install it or set ${name.upper()}")
    return path


class Browser:
    def __init__(self):
        options = {"binary": program("chromium"),
                   "args": FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])}
        self.driver = subprocess.Popen([program("chromedriver"), "--port=0"],
                                       stdout=subprocess.PIPE, text=True)
        self.session = "/session"
        try:
            started = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
            self.port = int(next(filter(None, started))[1])
            wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
            self.session += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except BaseException:
            self.stop_driver()
            raise

    def stop_driver(self):
        self.driver.terminate()
        self.driver.wait()
        self.driver.stdout.close()

    def close(self):
        try:
            self.call("", method="DELETE")
        finally:
            self.stop_driver()

    def call(self, path, body=None, method="POST"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, self.session + path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {value['message']}")
        return value

    def devtools(self, command, **parameters):
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def open(self, path, fragment="", width=1200, height=900, scheme="light"):
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height,
                      deviceScaleFactor=1, mobile=False)
        self.devtools("Emulation.setEmulatedMedia",
                      features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.visit(path.as_uri() + fragment)

    def visit(self, url):
        """Loads it afresh, also if only its fragment is new."""
        self.call("/url", {"url": "about:blank"})
        self.call("/url", {"url": url})
        self.settle()

    def go(self, where):
        """Presses "back", "forward" or "refresh"."""
        self.call(f"/{where}", {})
        self.settle()

    def fragment(self):
        return self.value("location.hash")

    def clipboard(self):
        self.devtools("Browser.grantPermissions", permissions=["clipboardReadWrite"])
        return self.value("navigator.clipboard.readText()")

    def top_of(self, selector):
        """In pixels below the window's top edge."""
        return self.value("document.querySelector(arguments[0]).getBoundingClientRect().top", selector)

    def value(self, expression, *arguments):
        return self.call("/execute/sync", {"script": f"return {expression}", "args": arguments})

    def texts(self, selector):
        return self.value("[...document.querySelectorAll(arguments[0])].map(n => n.textContent)", selector)

    def count(self, selector):
        return self.value("document.querySelectorAll(arguments[0]).length", selector)

    def settle(self):
        """Lets queued events, such as a disclosure's toggle, run."""
        self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def click(self, selector, text=""):
        node = self.value("[...document.querySelectorAll(arguments[0])]"
                          ".find(n => n.textContent.includes(arguments[1]))", selector, text)
        if not node:
            raise AssertionError(f"no {selector} holds {text!r}")
        self.value("arguments[0].scrollIntoView({block: 'center'})", node)
        self.call(f"/element/{next(iter(node.values()))}/click", {})
        self.settle()

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})
        self.settle()

    def wait_for(self, selector, texts):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (found := self.texts(selector)) != texts:
            if time.monotonic() > deadline:
                raise AssertionError(f"{selector} holds {found}, not {texts}")
            time.sleep(0.05)

    def complaints(self):
        """Script errors and policy violations since the last call."""
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]
