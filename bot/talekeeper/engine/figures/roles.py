"""The roles that a card can name. A key is a role as a card writes it: `friend`, or `friend 2`."""

VILLAIN, STRANGER, FRIEND, FOE = "villain", "stranger", "friend", "foe"
LOVED_ONE, HOME, LAIR, PRIZE = "loved one", "home", "lair", "prize"
STANDARD_ROLES = (VILLAIN, STRANGER, FRIEND, FOE, LOVED_ONE, HOME, LAIR, PRIZE)

CULPRIT, INNOCENT = "culprit", "innocent"  # Keys that a mystery adds. No figure has them as a role.
CHARACTER = "name"  # The key of the acting Character.
NEVER_BOUND = (STRANGER, FRIEND, FOE)

PLACE = "place"  # For somewhere that a player names. Few cards cast it.
OFFSTAGE = "offstage"  # For someone whom the story is about, and whom no card should bring on.
PLACES, THINGS = (HOME, LAIR, PLACE), (PRIZE,)


def role_of(key: str) -> str:
    role, _, number = key.rpartition(" ")
    return role if role and number.isdecimal() else key


def usual_pronouns(role: str) -> str:
    """For a figure of the table's own."""
    return "it" if role in PLACES + THINGS else "they"


def with_article(role: str) -> str:
    """`a friend`, `the villain`, `home`. An invented role may be an adjective, so it gets none."""
    if role in (VILLAIN, LAIR, PRIZE):
        return f"the {role}"
    return f"a {role}" if role in (*NEVER_BOUND, LOVED_ONE, PLACE) else role
