"""Tables and plots as files. In each, users' text stays text."""
