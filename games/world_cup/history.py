import tomllib
from importlib.resources import files

LINE_UPS: dict[int, list[str]] = {
    int(year): teams
    for year, teams in tomllib.loads((files("games.world_cup") / "history.toml").read_text("utf-8")).items()
}
CHARTED = frozenset(team for teams in LINE_UPS.values() for team in teams)
OTHER_NAMES = {"West Germany": "Germany"}
