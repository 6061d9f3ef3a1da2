"""What an export holds. This is a published format: a change here needs a new `VERSION`, and a step in
`UPGRADES` that turns the documents of the last version into it."""

from dataclasses import dataclass

from django.db import models as orm

from tournaments import models
from tournaments.exchange.event_export import upgrades

KIND = "cupboard-event"
VERSION = 4
# By the version that each reads.
UPGRADES = {1: upgrades.from_version_1, 2: upgrades.from_version_2, 3: upgrades.from_version_3}

EVENT_COLUMNS = [
    "uuid",
    "slug",
    "name",
    "format",
    "options",
    "status",
    "visibility",
    "time_zone",
    "random_seed",
    "random_seed_chosen",
    "earlier_seeds",
    "closed",
    "secrets_kept",
    "won_outright",
    "table_count",
    "day_starts_at",
    "match_minutes",
    "rest_minutes",
    "timer_ends_at",
    "timer_minutes",
    "check_in",
    "players_report",
    "show_forecast",
    "version",
    "created_at",
    "changed_at",
]


@dataclass(frozen=True)
class Section:
    """One table's rows, oldest first. A row names another by that one's key, never by a database id."""

    name: str
    model: type[orm.Model]
    to_event: str
    columns: str
    key: str = ""


# Each follows those that it names.
SECTIONS = [
    Section("packs", models.EventPack, "event", "name content"),
    Section(
        "entrants",
        models.Entrant,
        "event",
        """number seed name kind rating club given_group departure left_in_stage passed_over results_struck
        pinned_table""",
        key="number",
    ),
    Section(
        "participants",
        models.Participant,
        "event",
        "number name kind entrant checked_in version actions_digest",
        key="number",
    ),
    Section("entrant_facts", models.EntrantFact, "entrant__event", "entrant name value"),
    Section("tiles", models.MatchTile, "entrant__event", "entrant number rounds"),
    Section("sit_outs", models.SitOut, "entrant__event", "entrant stage round_number kind"),
    Section("stages", models.Stage, "event", "position name kind stored_rules is_filled", key="position"),
    Section("groups", models.Group, "stage__event", "stage position name", key="stage name"),
    Section("group_members", models.Group.entrants.through, "entrant__event", "group entrant"),
    Section("berths", models.Berth, "stage__event", "stage number group expected entrant origin seed"),
    Section("rounds", models.Round, "stage__event", "stage number", key="stage number"),
    Section(
        "matches",
        models.Match,
        "event",
        """key number round group label bracket pool best_of leg notes assured_place table starts_at minutes
        date_only postponed postponed_from by_hand revisions version status winner first_leg
        running_scores""",
        key="key",
    ),
    Section(
        "former_entries",
        models.FormerEntry,
        "entrant__event",
        "entrant name key sequence starts_at minutes date_only summary description location was_played",
    ),
    Section("sides", models.Side, "match__event", "match position entrant is_bye", key="match position"),
    Section(
        "paths",
        models.BracketPath,
        "side__match__event",
        "side kind number entrant from_match from_group group_names",
    ),
    Section(
        "results",
        models.Result,
        "match__event",
        "match match_version kind extra_time games account simulated created_at",
        key="match match_version",
    ),
    Section(
        "result_lines",
        models.ResultLine,
        "entrant__event",
        "result position entrant score penalties forfeit place details played_by",
    ),
    Section("reports", models.PlayerReport, "entrant__event", "match entrant match_version stored_scoreline"),
    Section("decisions", models.Decision, "stage__event", "stage kind reason created_at"),
    Section("decision_places", models.DecisionPlace, "entrant__event", "decision entrant place"),
    Section("adjustments", models.Adjustment, "event", "entrant stage points reason created_at"),
    Section(
        "plays",
        models.Play,
        "event",
        "key match status game options state state_version timer_key deadline",
        key="key",
    ),
    Section("seats", models.Seat, "play__event", "play position participant"),
    Section(
        "moves", models.Move, "play__event", "play number seat action by_bot seed_number account made_at"
    ),
    Section(
        "history",
        models.LogEntry,
        "event",
        "event_version at actor action match entrant subject before after result_before",
    ),
    Section("jobs", models.Job, "event", "kind arguments status failures due_at"),
]

# A job's arguments name these by id in the database, and by key in an export.
JOB_SUBJECTS: dict[str, type[orm.Model]] = {"match": models.Match, "play": models.Play}
