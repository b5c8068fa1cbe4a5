"""Pure rules: no files, processes or database."""
