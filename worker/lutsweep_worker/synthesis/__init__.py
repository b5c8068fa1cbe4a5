"""The synthesise stage. The code in this folder is part of every synthesis job's key."""
