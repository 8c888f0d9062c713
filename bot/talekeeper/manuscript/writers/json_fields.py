"""All that the JSON export may hold. Whatever the engine gains stays out until it is listed here."""

from typing import Any

STORY = "decks free_form in_lobby ending rules chapter host rival part previously"
PLAYER = "name inspiration"
CHARACTER = "id seat lender status resolve wealth wounds exhausted gear overcame chose"
SHEET = "name aspects labels tags abilities description pronouns"  # A portrait's address can hold a user id.
PLOT = "round resolve keystones setbacks lasting acts choices chosen reached"
SLOT = "id card round until progress sold successes uses cast cause"
DECK = "name text credit aspects equipment"
CARD = (
    "name kind text success failure aftermath question tags challenge condition reward penalty "
    "consequences effect ongoing action wares joint rounds uses keystone corrupt stays copies roles"
)
CHOICE = "name card"
CHOICE_MADE = "text"
FIGURE = "id name role first_role has_left pronouns text maker status"
CAMPAIGN = "name text"  # Its parts are given one by one, as they begin.

# Once the Goal is known. Its limits would tell which one it is.
GOAL = "name kind text keystones rounds setbacks spread stay mystery roles"
GOAL_LIMITS = "needed setback_limit round_limit bound"
CARD_GOAL = "goal"

# Once the story has ended.
GOAL_ENDINGS = "victory defeat narrow_defeat"
CHOICE_OUTCOMES = "text effect epilogue"
DRAW_ORDER = "due draws aside discards won"

# What the whole table saw of each kind of event. An ended story's events are given whole.
EVENTS = {
    "prepared": "opened",
    "rules_set": "rules",
    "joined": "character waiting",
    "left": "character waiting",
    "handed_over": "seat character",
    "lent": "character seat returned",
    "adjusted": "seat character what before after",
    "chapter_opened": "number title",
    "began": "",
    "dealt": "card cast",
    "sparked": "card text question deck cast walk_ons",
    "oracle_answered": "question likelihood die twist_die yes twist about",
    "round_opened": "round",
    "revealed": "card cast cause",
    "discarded": "card",
    "faced": "roll outcome regained lapsed wanted",
    "acted": "character action amount",
    "used": "character how source item wealth resolve cast",
    "gave": "character to wealth item",
    "volunteered": "character source",
    "changed": "character source cause changes",
    "exhausted": "character",
    "befell": "source cause effect cast",
    "advanced": "card progress",
    "keystone_earned": "card character count granted cast",
    "keystone_activated": "card cast",
    "milestone_reached": "card count left",
    "goal_discovered": "",
    "round_closed": "round",
    "stood": "card setback cast",
    "judged": "result open regained lapsed",
    "progressed": "name task duration circumstances value",
    "ally_joined": "card cast",
    "ally_left": "card cast",
    "rival_seated": "seat",
    "rival_left": "seat",
    "scheme_laid": "",
    "scheme_struck": "card cast",
    "act_opened": "number title text",
    "part_began": "number title text",
    "died": "character source",
    "completed": "slot card character cast",
    "met": "figures",
    "recast": "figure role source",
    "choice_offered": "id card character cast",
    "chose": "id card character choice cast lapsed",
    "limits_changed": "party",  # The limits would tell which a secret Goal is.
}


def only(stored: dict[str, Any], *fields: str) -> dict[str, Any]:
    return {name: stored[name] for some in fields for name in some.split()}


def seen_by_all(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {name: one[name] for name in ("kind", *EVENTS[one["kind"]].split()) if name in one}
        for one in events
        if one["kind"] in EVENTS
    ]
