"""From result rows and published figures to tables and plots. Nothing here reads the database."""
