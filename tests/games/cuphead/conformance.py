SEATS_SHARE_ALL = True

_EVERYONE = [0, 1, 2, 3]
_KIT = {"character": "Mugman", "bought": ["Hatpin", "Grab Bag"], "equipped": ["Grab Bag", "Falling Piano"]}
VARIANTS = [
    {},
    {
        "timer": 10,
        "battles": [
            {"boss": boss, "won": True, "health": 12, "parries": 12, "timer": 10, "players": _EVERYONE}
            for boss in range(1, 3)
        ],
        "kits": [_KIT, _KIT | {"character": "Elder Kettle"}],
    },
]
PLAYTHROUGH = 2, {"battles": [{"boss": 1, "won": True, "players": [0, 1]}], "boss": 1}


def scramble(state, seat, picker):
    """Only the face-down piles are hidden."""
    for pile, kinds in ((state.wallop_pile, state.pack.wallops), (state.attack_pile, state.phase.attacks)):
        pile.cards = picker.choices(range(len(kinds)), k=len(pile.cards))
