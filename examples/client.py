"""Flies a burn on a Farpoint server, with Python's standard library alone.

    farpoint serve orbit
    python3 examples/client.py [URL]
    farpoint probe drawn.jsonl run.rec
"""

import itertools
import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path
from typing import Any

WORLD = (sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8877") + "/v1/worlds/default"
CLIENT, NUMBERS = uuid.uuid4().hex, itertools.count(1)


def call(path: str, body: dict[str, Any] | None = None) -> bytes:
    """Makes a request, and tries again for ten seconds while the server is busy or away."""
    headers = {"Content-Type": "application/json"}
    if token := os.environ.get("FARPOINT_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    request = urllib.request.Request(f"{WORLD}/{path}", json.dumps(body).encode() if body else None, headers)
    for _ in range(10):
        try:
            with urllib.request.urlopen(request, timeout=30) as response:
                return response.read()
        except urllib.error.HTTPError as error:
            reason = json.load(error)["error"]
            if error.code not in (429, 503):
                break
        except OSError as error:
            reason = str(error)
        time.sleep(1)
    sys.exit(f"{path}: {reason}")


def verb(line: str) -> Any:
    """Carries out a verb. It is numbered, so sending it again does no harm."""
    return json.loads(call("verbs", {"line": line, "client": CLIENT, "number": next(NUMBERS)}))["data"]


step = json.loads(call("events"))["step"]
print("taken on tick", verb("burn ship prograde 25")["tick"])
with open("drawn.jsonl", "w", encoding="utf-8") as log:
    kinds: list[str] = []
    while "cutoff" not in kinds:
        snapshot = json.loads(call("snapshot?entity=ship"))
        ship = snapshot["entities"][0]
        drawn = {"tick": snapshot["tick"], "entity": "ship", "frame": ship["frame"], "position": ship["position"]}
        print(json.dumps(drawn), file=log)

        news = json.loads(call(f"events?after={step}"))
        step, kinds = news["step"], [event["kind"] for event in news["events"]]
        for event in news["events"]:
            print(event["kind"], "on tick", event["tick"])
        time.sleep(0.05)

print(f"apoapsis {verb('inspect ship')['orbit']['apoapsis'] / 1000:.0f} km from the centre")
Path("run.rec").write_bytes(call("recording"))
