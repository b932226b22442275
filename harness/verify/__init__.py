"""Answers each question of the user: it starts jobs, and gives their results to the comparers."""
