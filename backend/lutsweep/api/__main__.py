"""Serves the API on a socket that is already listening: python -m lutsweep.api FILE_DESCRIPTOR"""

import socket
import sys

from lutsweep.api.serving import serve_api
from lutsweep.settings import Settings

serve_api(Settings(), socket.socket(fileno=int(sys.argv[1])))
