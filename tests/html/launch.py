"""Starts a headless browser, and gives the loopback address at which it speaks WebDriver BiDi."""

import http.client
import json
import os
import pathlib
import re
import shutil
import subprocess
import time

PATIENCE_SECONDS = 180

CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                  "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
                  "--touch-events=enabled"]

FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
    # A test takes more steps in a second than a person does.
    "dom.navigation.navigationRateLimit.count": 0,
    # Without these, each page gets a process of its own.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


def program(variable, *names):
    """The first of the names on the PATH, unless the variable gives another."""
    paths = filter(None, map(shutil.which, [os.environ[variable]] if variable in os.environ else names))
    for path in paths:
        return path
    raise RuntimeError(f"{names[0]} was not found; install it or set ${variable}")


def until(condition, describe):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(describe())
        time.sleep(0.05)
    return value


def start(stack, folder, command, announcement):
    """Runs the command until the stack is closed. Returns the port that it announces."""
    log = folder / "output"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                                   env={**os.environ, "HOME": str(folder)})
    stack.callback(process.wait)
    stack.callback(process.terminate)

    def announced():
        if process.poll() is not None:
            raise RuntimeError(f"{command[0]} ended: {log.read_text()}")
        return re.search(announcement, log.read_text())

    return int(until(announced, log.read_text)[1])


def chromium(stack, folder):
    port = start(stack, folder, [program("CHROMEDRIVER", "chromedriver"), "--port=0"], r"successfully on port (\d+)\.")

    def request(method, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body and json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(value["message"])
        return value

    options = {"binary": program("CHROMIUM", "chromium"),
               "args": CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])}
    session = request("POST", "/session",
                      {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options, "webSocketUrl": True}}})
    stack.callback(request, "DELETE", f"/session/{session['sessionId']}")
    return f"ws://127.0.0.1:{port}/session/{session['sessionId']}"


def firefox(stack, folder):
    profile = pathlib.Path(folder, "profile")
    profile.mkdir()
    (profile / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                             for name, value in FIREFOX_PREFERENCES.items()))
    command = [program("FIREFOX", "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile,
               "--remote-debugging-port", "0"]
    port = start(stack, folder, command, r"BiDi listening on ws://127.0.0.1:(\d+)\n")
    return f"ws://127.0.0.1:{port}/session"
