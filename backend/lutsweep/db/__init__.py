"""PostgreSQL holds every sweep, job and result; Celery only carries wake-ups."""
