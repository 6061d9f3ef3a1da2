from django import template

from tournaments.board.sign_ups import invitation_to, takes_sign_ups

register = template.Library()
register.filter("invitation", invitation_to)
register.filter("takes_sign_ups", takes_sign_ups)
