import json
import logging

from benchmarks.hosts.programs import NEGATE
from server.logs import JsonLines

SECRET = "top_secret_model"


def test_logs_and_metrics_hold_nothing_that_a_visitor_wrote(start_server):
    server = start_server()
    server.compile(NEGATE.replace("main", SECRET))
    server.compile(f"{SECRET} ???", function=SECRET)
    server.compile(NEGATE, **{SECRET: 1})
    for path in (f"/?arguments={SECRET}", f"/api/samples/{SECRET}", f"/{SECRET}"):
        server.http.get(path, headers={"referer": SECRET})
    assert server.metric("requests_total", route="/api/compile", status="422") == 2
    assert SECRET not in server.http.get("/metrics").text
    assert server.stop() == 0

    text = server.log_file.read_text()
    assert SECRET not in text
    lines = [json.loads(line) for line in text.splitlines()]
    requests = [(line["route"], line["status"]) for line in lines if line["event"] == "request"]
    assert requests[1:7] == [
        ("/api/compile", 200),
        ("/api/compile", 422),
        ("/api/compile", 422),
        ("/", 200),
        ("/api/samples/{name}", 404),
        ("other", 404),
    ]


def test_an_exception_is_logged_by_its_place_and_not_its_message():
    try:
        raise KeyError(SECRET)
    except KeyError as error:
        record = logging.makeLogRecord({"levelname": "ERROR", "exc_info": (KeyError, error, None)})
    text = JsonLines().format(record)
    assert SECRET not in text
    assert json.loads(text)["exception"] == "KeyError"
    assert "test_logs.py" in json.loads(text)["stack"][0]
