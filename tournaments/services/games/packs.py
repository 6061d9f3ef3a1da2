"""Organisers' own packs, and the copy that each event keeps."""

from itertools import chain, count
from typing import NamedTuple

from django.db import IntegrityError, transaction

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from games.core.packs import Pack, read_stored_pack
from games.core.registry import all_games
from tournaments.engine.names import checked_text, tidy_text
from tournaments.hosts.catalogue import game_in, host_for
from tournaments.hosts.circuit.draw import ChosenTiles
from tournaments.models import Event, EventPack, LogEntry, Role, SavedPack, User
from tournaments.models.packs import MAX_PACK_NAME_LENGTH
from tournaments.services.actors import Actor
from tournaments.services.change import changing
from tournaments.services.entrants.participants import check_entry_list
from tournaments.services.games.facts import note_facts


class NamedPack(NamedTuple):
    name: str  # empty for the house pack
    pack: Pack


def _game(event: Event) -> str:
    return game_in(event.format, event.options)


def opened(game: str, stored: SavedPack | EventPack) -> NamedPack:
    return NamedPack(stored.name, read_stored_pack(all_games()[game].pack_type, stored.content))


def pack_named(owner: User, game: str, name: str) -> NamedPack:
    own = {saved.name: saved for saved in owner.packs.filter(game=game)}
    if tidy_text(name) not in own:
        message = _("You have no pack called “%(name)s” for this format. Yours are: %(own)s.")
        raise BadInput({"pack": message % {"name": name[:100], "own": ", ".join(own) or _("none")}})
    return opened(game, own[tidy_text(name)])


def save_pack(owner: User, game: str, new: NamedPack, *, replacing: SavedPack | None = None) -> SavedPack:
    Actor.of(owner).require_creating()
    saved = replacing or SavedPack(owner=owner, game=game)
    saved.name = checked_text("name", new.name, longest=MAX_PACK_NAME_LENGTH)
    saved.content = new.pack.as_data()
    try:
        with transaction.atomic():
            saved.save()
    except IntegrityError as error:
        raise BadInput({"name": _("You already have a pack called “%s”.") % saved.name}) from error
    return saved


def name_for_changes(owner: User, event: Event) -> str:
    """The name of the pack that the event was copied from, unless that would overwrite other numbers."""
    if event.pack.name and not differing_namesake(owner, event):
        return event.pack.name
    taken = set(owner.packs.filter(game=_game(event)).values_list("name", flat=True))
    names = chain([_("My box")], (_("My box %d") % number for number in count(2)))
    return next(name for name in names if name not in taken)


def differing_namesake(owner: User, event: Event) -> SavedPack | None:
    """The owner's pack that has the name of the event's copy, but not its numbers."""
    saved = owner.packs.filter(game=_game(event), name=event.pack.name).first()
    return saved if saved and saved.content != event.pack.content else None


def edited_pack_for(owner: User, event: Event) -> NamedPack | None:
    """The pack of the owner's draft, if they have edited it since and it still suits the draft."""
    saved = differing_namesake(owner, event)
    is_own_draft = event.status == Event.Status.DRAFT and Actor.of(owner).may(event, Role.OWNER)
    if not (saved and is_own_draft and saved.changed_at > event.created_at):
        return None
    edited = opened(_game(event), saved)
    try:
        if host := host_for(event.format, event.options, edited.pack):
            check_entry_list(event, host)
    except BadInput:
        return None
    return edited


def replace_event_pack(event_id: int, new: NamedPack, *, by: Actor, keep_for: User | None = None) -> None:
    """Keeping it replaces a saved pack only if that holds the event's numbers, or these very ones."""
    with changing(event_id, by=by) as change:
        event = change.event
        if event.status != Event.Status.DRAFT and not change.hosting.takes_a_pack_in_play:
            raise Conflict(_("The event has started, so its pack is fixed."), code="started")
        new = new._replace(name=checked_text("name", new.name, longest=MAX_PACK_NAME_LENGTH))
        if keep_for:
            saved = keep_for.packs.filter(game=_game(event), name=new.name).first()
            loses_nothing = saved and saved.content in (event.pack.content, new.pack.as_data())
            save_pack(keep_for, _game(event), new, replacing=saved if loses_nothing else None)
        change.log(LogEntry.Action.EDITED, subject=_("pack"), before=event.pack.name, after=new.name)
        store_event_pack(event, new)


def store_event_pack(event: Event, chosen: NamedPack) -> None:
    event.pack = EventPack(event=event, name=chosen.name, content=chosen.pack.as_data())
    event.pack.save()


@transaction.atomic
def use_tiles(event_id: int, chosen: ChosenTiles, *, by: Actor, keep_for: User | None = None) -> None:
    note_facts(event_id, chosen.facts, by=by)  # which refuses tiles once they are dealt
    if chosen.pack:
        replace_event_pack(event_id, NamedPack(chosen.name, chosen.pack), by=by, keep_for=keep_for)
