import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest
from llm_server import Said, serving
from toy import toy_project

from tieout.assets.webhook import webhook_sensor
from tieout.engine.errors import TieoutError


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.received.append(body)
        if self.server.status:
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.status, server.received = 200, []
        server.url = f"http://127.0.0.1:{server.server_port}/hooks/s3cret"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def ticker(toy):
    sensor, cursors = webhook_sensor(toy.open()), [None]

    def tick():
        toy.check()
        result = sensor.evaluate_tick(dg.build_sensor_context(cursor=cursors[-1]))
        cursors.append(result.cursor)
        return result.skip_message

    return tick


def test_a_check_is_posted_once_until_it_has_passed(tmp_path, server):
    toy = toy_project(tmp_path, {"<!channel>": 3})
    toy.write("tieout.toml", f'[alerts]\nwebhook_url = "{server.url}"')
    tick, counts = ticker(toy), []
    for number in "3347":
        toy.write("data/toy/<!channel>.txt", number)
        tick()
        counts.append(len(server.received))
    assert counts == [1, 1, 1, 2]
    assert (server.received[0]["check_name"], server.received[0]["finding_count"]) == ("is_even", 1)
    assert "data/toy/&lt;!channel&gt;.txt: 3 is odd" in server.received[0]["text"]
    assert not toy.query("from duckdb_tables() where table_name = 'alerts'")


def test_a_failed_delivery_is_tried_again_and_never_shows_the_address(tmp_path, server, monkeypatch, capfd):
    toy = toy_project(tmp_path, {"odd": 3})
    tick = ticker(toy)
    assert "names no webhook" in tick()
    toy.write("tieout.toml", '[alerts]\nwebhook_url_env = "TOY_HOOK"')
    with pytest.raises(TieoutError, match=r"TOY_HOOK.*is not set"):
        tick()
    monkeypatch.setenv("TOY_HOOK", server.url)
    said = []
    for server.status in (500, 302, None, 200, 200):
        said.append(tick())
    assert ["tried again" in line for line in said] == [True, True, True, False, False]
    assert len(server.received) == 1
    assert "s3cret" not in "".join([*said, *capfd.readouterr()])


@pytest.mark.parametrize("setting", ['webhook_url = "s3cret"', 'webhook_url_env = "http://127.0.0.1/s3cret"'])
def test_a_bad_setting_is_not_echoed(tmp_path, setting):
    toy = toy_project(tmp_path, {})
    toy.write("tieout.toml", f"[alerts]\n{setting}")
    with pytest.raises(TieoutError, match="alerts: webhook_url") as raised:
        toy.open()
    assert "s3cret" not in str(raised.value)


def test_a_proxy_is_not_shown_a_plain_http_address(tmp_path, server, monkeypatch):
    toy = toy_project(tmp_path, {"odd": 3})
    toy.write("tieout.toml", f'[alerts]\nwebhook_url = "{server.url}"')
    with serving(Said(status=500)) as proxy:
        for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
        ticker(toy)()
    assert (len(server.received), proxy.paths) == (1, [])
