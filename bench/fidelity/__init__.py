"""Scores Markdown against the document that it was converted from."""
