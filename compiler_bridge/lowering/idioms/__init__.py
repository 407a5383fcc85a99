"""Recognises what exporters write the long way round, and gives its direct form."""
