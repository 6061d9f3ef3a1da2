from django import template

from tournaments.board.sign_ups import invitation_to

register = template.Library()
register.filter("invitation", invitation_to)
