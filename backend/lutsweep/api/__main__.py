"""Serves the API on a socket that is already listening: python -m lutsweep.api FILE_DESCRIPTOR"""

import socket
import sys

import uvicorn

from lutsweep.api.app import create_app

listener = socket.socket(fileno=int(sys.argv[1]))
uvicorn.Server(uvicorn.Config(create_app(), log_level="warning")).run([listener])
