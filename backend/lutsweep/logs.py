"""The API's and the workers' logs: one JSON object a line, on standard error."""

import logging

from pythonjsonlogger.json import JsonFormatter

from lutsweep.settings import Settings


def _name_request_fields(record: logging.LogRecord) -> bool:
    fields = ("client", "method", "path", "http", "status")
    record.__dict__.update(zip(fields, record.args or (), strict=True))
    record.msg, record.args = "Answered a request", ()
    return record.__dict__["path"] not in ("/healthz", "/readyz")


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        JsonFormatter(
            ["levelname", "name", "process", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            reserved_attrs=[*vars(logging.makeLogRecord({})), "color_message", "data"],
            timestamp="time",
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for ours in ("lutsweep", "lutsweep_worker", "uvicorn"):
        logging.getLogger(ours).setLevel(settings.log_level.upper())
    logging.getLogger("uvicorn.access").addFilter(_name_request_fields)
