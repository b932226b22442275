"""The built-in export flows. formats/flows.py has their table."""
