"""A page in headless Chromium or Firefox, used as a person would: with real clicks, taps and keys."""

import base64
import contextlib
import itertools
import json
import pathlib
import tempfile

import websocket

import launch
from launch import until

TAB, ENTER, SHIFT, CONTROL, END = "\ue004", "\ue007", "\ue008", "\ue009", "\ue010"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"

# It runs before each page. The page's short timers are those that search and that note the position.
WATCH = """() => {
    addEventListener('securitypolicyviolation', (event) => console.error(`The policy stopped ${event.violatedDirective}`));
    const [set, clear] = [setTimeout, clearTimeout];
    window.shortTimers = new Set();
    window.setTimeout = (run, delay) => {
        const timer = set(() => { shortTimers.delete(timer); run(); }, delay);
        if (delay < 1000) shortTimers.add(timer);
        return timer;
    };
    window.clearTimeout = (timer) => { shortTimers.delete(timer); clear(timer); };
}"""


class Browser:
    def __init__(self, name):
        self.name = name
        self.numbers = itertools.count()
        self.errors = []
        with contextlib.ExitStack() as stack:
            folder = pathlib.Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            address = {"chromium": launch.chromium, "firefox": launch.firefox}[name](stack, folder)
            self.socket = websocket.create_connection(address, launch.PATIENCE_SECONDS, suppress_origin=True,
                                                      http_no_proxy=["127.0.0.1"], skip_utf8_validation=True)
            stack.callback(self.socket.shutdown)
            if name == "firefox":
                self.send("session.new", capabilities={})
            self.context = self.send("browsingContext.create", type="tab")["context"]
            self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.context])
            self.send("script.addPreloadScript", functionDeclaration=WATCH)
            self.close = stack.pop_all().close

    def send(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self.socket.recv())).get("id") != number:
            if answer.get("method") == "log.entryAdded" and answer["params"]["level"] in ("warn", "error"):
                self.errors.append(answer["params"]["text"])
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['error']}: {answer['message']}")
        return answer["result"]

    def value(self, expression, *arguments):
        """Of JavaScript, in which `arguments` are the others. A promise is waited for."""
        source = (f"(async function () {{ return JSON.stringify(await ({expression}) ?? null); }})"
                  f"(...{json.dumps(arguments)})")
        answer = self.send("script.evaluate", expression=source, target={"context": self.context}, awaitPromise=True)
        if answer["type"] == "exception":
            raise AssertionError(f"{expression} {arguments}: {answer['exceptionDetails']['text']}")
        return json.loads(answer["result"]["value"])

    def complaints(self):
        """Script errors and policy violations since the last call."""
        self.settle()
        errors, self.errors = self.errors, []
        return errors

    # Going places

    def open(self, path, fragment="", width=1200, height=900):
        self.resize(width, height)
        self.visit(path.as_uri() + fragment)

    def resize(self, width, height):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def visit(self, url):
        """Loads it afresh, also if only its fragment is new."""
        self.rest()
        is_here = self.value("location.href").split("#")[0] == url.split("#")[0]
        for each in ["about:blank"] * is_here + [url]:
            self.send("browsingContext.navigate", context=self.context, url=each, wait="complete")
        self.settle()

    def follow(self, fragment):
        """As if it were typed into the address bar."""
        self.rest()
        self.value("new Promise((done) => { addEventListener('hashchange', () => done(), {once: true});"
                   " location.hash = arguments[0]; })", fragment)

    def reload(self):
        self.rest()
        self.send("browsingContext.reload", context=self.context, wait="complete")
        self.settle()

    def back(self, steps=1):
        self.rest()
        self.value("new Promise((done) => { addEventListener('popstate', () => done(), {once: true});"
                   " history.go(arguments[0]); })", -steps)
        self.settle()

    def forward(self):
        self.back(-1)

    # Waiting

    def settle(self):
        """Lets queued events, such as a disclosure's toggle or a scroll, run."""
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def rest(self):
        """Waits until the page has noted its position."""
        self.settle()
        until(lambda: not self.value("window.shortTimers?.size"), lambda: "the page never comes to rest")

    def wait_for(self, selector, texts):
        until(lambda: self.texts(selector) == texts, lambda: f"{selector} holds {self.texts(selector)}, not {texts}")

    # Looking

    def link(self):
        self.rest()
        return self.value("location.href")

    def fragment(self):
        """Without the position."""
        return "&".join(part for part in self.value("location.hash").lstrip("#").split("&")
                        if not part.startswith(("at=", "y=")))

    def texts(self, selector):
        return self.value("[...document.querySelectorAll(arguments[0])].map((n) => n.textContent)", selector)

    def lines(self, selector):
        """As they are copied."""
        return self.value("[...document.querySelectorAll(arguments[0])].map((n) => n.innerText)", selector)

    def count(self, selector):
        return self.value("document.querySelectorAll(arguments[0]).length", selector)

    def box(self, selector, text="", scroll=False):
        """Of the first that holds the text, in pixels from the window's corner."""
        return self.value("""((node) => {
            if (!node) throw new Error('nothing is there');
            if (arguments[2]) node.scrollIntoView({block: 'nearest'});
            return node.getBoundingClientRect();
        })([...document.querySelectorAll(arguments[0])].find((n) => n.textContent.includes(arguments[1])))""",
                          selector, text, scroll)

    def top_of(self, selector, text=""):
        return self.box(selector, text)["top"]

    def clipboard(self):
        self.value("(window.focused = document.activeElement,"
                   " document.body.appendChild(document.createElement('textarea')).focus({preventScroll: true}))")
        self.press("v", holding=CONTROL)
        text = until(lambda: self.value("document.querySelector('textarea').value"), lambda: "nothing was copied")
        self.value("(document.querySelector('textarea').remove(), window.focused.focus({preventScroll: true}))")
        return text

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("browsingContext.captureScreenshot", context=self.context)["data"]))

    # Acting

    def act(self, source):
        self.send("input.performActions", context=self.context, actions=[source])
        self.settle()

    def click(self, selector, text="", pointer="mouse", across=0.5):
        box = self.box(selector, text, scroll=True)
        self.settle()
        move = {"type": "pointerMove", "x": round(box["left"] + across * box["width"]),
                "y": round(box["top"] + min(box["height"] / 2, 16))}
        self.value("void (window.clicked = new Promise((done) => addEventListener('click', () => done(), {once: true})))")
        self.act({"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer},
                  "actions": [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]})
        # A tap becomes a click some time after the finger has left.
        self.value("window.clicked")
        self.settle()

    def tap(self, selector, text="", across=0.5):
        self.click(selector, text, "touch", across)

    def choose(self, menu, text):
        """A menu's list is no part of the page, so no pointer reaches it."""
        self.value("""((menu) => {
            menu.value = [...menu.options].find((option) => !option.disabled && option.text.includes(arguments[1])).value;
            menu.dispatchEvent(new Event('change'));
        })(document.querySelector(arguments[0]))""", menu, text)
        self.settle()

    def press(self, keys, holding=None):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [{"type": "keyDown", "value": holding}, *strokes, {"type": "keyUp", "value": holding}]
        self.act({"type": "key", "id": "keys", "actions": strokes})

    def scroll_to(self, y):
        self.value("scrollTo(0, arguments[0])", y)
        self.settle()
