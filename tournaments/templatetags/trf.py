"""The tables that a page offers as FIDE's report file."""

from django import template

from tournaments.board.rated_tables import rated_tables

register = template.Library()
register.filter(rated_tables)
