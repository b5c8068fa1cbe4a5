class ProgramError(Exception):
    """A description or a program that the machine cannot run. The message is for the user."""
