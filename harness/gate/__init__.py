"""May the reference flow be deleted? Judged from evidence that checks leave behind."""
