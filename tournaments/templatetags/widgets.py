"""Writes a control's attributes at once. Django's loop over them is most of what a large form costs."""

from django import template

from tournaments.forms import attributes

register = template.Library()
register.filter(attributes)
