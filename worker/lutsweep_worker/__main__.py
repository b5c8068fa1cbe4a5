"""The local service's worker: python -m lutsweep_worker [JOBS_AT_ONCE]"""

import sys

from lutsweep.settings import Settings
from lutsweep_worker.serving import serve_jobs

serve_jobs(Settings(), int(sys.argv[1]) if sys.argv[1:] else None, local=True)
