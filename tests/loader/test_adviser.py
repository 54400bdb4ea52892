import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.loader.conftest import targets
from wrangler_core import Adviser, Settings
from wrangler_core.workspace import loading as facet

ODD = "API,Zork,Quux\n" + "".join(f"15-009-9000{n},Sand {n},{3100 + n}\n" for n in range(1, 9))
GOOD = {"table": "dv_well_formation_top", "columns": {"API": "uwi", "Zork": "strat_unit", "Quux": "top_depth"}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append((self.path, self.headers["Authorization"], body))
        if mock.answer is None:
            mock.finished.wait(30)
            return
        reply = json.dumps({"choices": [{"message": {"role": "assistant", "content": mock.answer}}]}).encode()
        self.send_response(mock.status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(monkeypatch):
    monkeypatch.setenv("WRANGLER_AI_KEY", "test-key")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(facet, "load_settings", Settings)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.answer, server.finished = [], 200, json.dumps(GOOD), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def test_the_adviser_is_sent_just_what_the_person_could_view(desk, mock):
    shown = desk.plan(ODD, "--ai-request")["request"]
    assert not mock.requests and "Sand 3" in shown and "Sand 4" not in shown and "planned.csv" not in shown
    plan = desk.plan(ODD, "--ai-url", mock.url, "--ai-model", "small")
    ((path, key, body),) = mock.requests
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer test-key", "small")
    assert [message["content"] for message in body["messages"]] == [shown]
    assert targets(plan) == GOOD["columns"] and plan["columns"][1]["origin"] == "ai" and not plan["ready"]


def test_advice_loads_through_a_recipe_and_may_hold_a_transform(desk, mock, tmp_path):
    join = {"kind": "join", "options": {"columns": ["Zork", "Quux"], "into": "Both", "separator": "/"}}
    mock.answer = (
        f"```json\n{json.dumps(GOOD | {'columns': GOOD['columns'] | {'Both': 'remark'}, 'transforms': [join]})}\n```"
    )
    desk.plan(ODD, "--ai-url", mock.url, "--save-recipe", recipe := tmp_path / "advised.json")
    desk.run("load", desk.file(ODD), "--recipe", recipe)
    assert desk.rows("dv_well_formation_top", "remark", held=True)[0] == "Sand 1/3101"


@pytest.mark.parametrize(
    "answer",
    [
        "I cannot help with that.",
        GOOD | {"table": "dv_nothing"},
        GOOD | {"columns": {"Zork": "inventory_id"}},
        GOOD | {"columns": {"Absent": "strat_unit"}},
        GOOD | {"columns": {"API": "uwi", "Quux": "strat_unit", "Zork": "top_depth"}},
        GOOD | {"transforms": [{"kind": "python", "options": {"code": "print(1)"}}]},
        GOOD | {"transforms": [{"kind": "lookup", "options": {"path": "other.csv"}}]},
    ],
)
def test_a_bad_answer_falls_back_to_the_offline_plan_and_says_so(desk, mock, answer):
    mock.answer = answer if isinstance(answer, str) else json.dumps(answer)
    plan = desk.plan(ODD, "--ai-url", mock.url)
    assert plan["columns"] == desk.plan(ODD)["columns"] and "offline plan" in plan["warnings"][-1]


@pytest.mark.parametrize(("answer", "status", "why"), [(None, 200, "did not answer"), ("{}", 401, "HTTP 401")])
def test_silence_or_a_refusal_falls_back_too(desk, loading, mock, answer, status, why):
    mock.answer, mock.status = answer, status
    adviser = Adviser(mock.url, "small", timeout=30 if answer else 0.2)
    assert why in loading.advise(loading.plan(desk.file(ODD)), adviser).warnings[-1]


def test_the_adviser_is_off_by_default_and_it_can_be_barred_for_everyone(desk, loading, mock, monkeypatch):
    assert not loading.adviser_enabled
    desk.run("plan", desk.file(ODD), "--ai", exits=2)
    monkeypatch.setattr(facet, "load_settings", lambda: Settings(ai_enabled=True, ai_url=mock.url, ai_allowed=False))
    assert "switched off" in desk.plan(ODD, "--ai-url", mock.url)["warnings"][-1]
    assert not mock.requests and not loading.adviser_enabled
