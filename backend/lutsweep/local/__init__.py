"""Local mode: a private PostgreSQL, Redis, workers and API under one data folder."""
