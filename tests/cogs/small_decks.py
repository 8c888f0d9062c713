"""Decks so small that every card comes up every round."""

CAST = [
    {"name": "Alessa", "aspects": "R c i"},
    {
        "name": "Sharaka",
        "aspects": "c F r",
        "abilities": ["Battle Fire: Advantage on Fighter Challenges against Beast cards"],
    },
    {"name": "D’Arcy", "aspects": "C M"},
]
GUARDS = {
    "name": "Bored Guards",
    "kind": "obstacle",
    "text": "Two guards yawn at the gate.",
    "challenge": "Charmer 4/Fighter 4/Rogue 4",
    "consequences": "A Character loses Resolve",
    "success": "{name} strolls past.",
    "failure": "{name} is turned away.",
    "aftermath": "The alarm goes up.",
    "question": "What were they talking about?",
}
SAFE = {
    "name": "Well-Protected Safe",
    "kind": "opportunity",
    "text": "It has three locks.",
    "keystone": True,
    "challenge": "Rogue 6",
    "reward": "Gain Wealth",
    "success": "{name} hears the last click.",
    "failure": "{name} snaps a pick.",
}
RIDDER = {
    "name": "Corrupt Ridder",
    "kind": "obstacle",
    "corrupt": True,
    "challenge": "Fighter 8/Rogue 8",
    "consequences": "A Character loses all Wealth and all Resolve, and gains a Wound",
}
WOLF = {
    "name": "Wolf",
    "kind": "obstacle",
    "tags": "Beast",
    "challenge": "Fighter 9",
    "consequences": "A Character gains a Wound",
}


def deck(*cards, **more):
    return {"name": "Test", "characters": CAST, "cards": list(cards)} | more


def heist(**goal):
    """One Keystone to win, so everyone starts with 1 Resolve."""
    return deck(
        GUARDS, SAFE, goals=[{"name": "The Heist", "kind": "random", "victory": "You are rich.", **goal}]
    )


def toll_road(*cards):
    """Its one card casts a stranger and the villain, and offers a choice."""
    thief = {
        "name": "Toll Thief",
        "kind": "obstacle",
        "text": "{stranger} has a hand in your saddlebag, and owes {villain} a year's toll.",
        "challenge": "Rogue 4",
        "success": "{name} has {stranger.them} by the collar, and {name.they} {name.knows|know} it.",
        "question": "What did {stranger} take?",
    }
    mercy = {
        "name": "Let them go",
        "text": "{name} lets {stranger} run.",
        "effect": "{stranger} becomes a friend",
    }
    bounty = {"name": "Claim the bounty", "effect": "{stranger} becomes a foe; Gain 2 Wealth"}
    figures = [
        {"name": "Warden Kessler", "role": "villain", "pronouns": "he", "text": "Keeps the keys."},
        {"name": "Odile Marsh", "role": "stranger", "pronouns": "she", "text": "A ferry hand."},
    ]
    return deck(
        thief, *cards, figures=figures, choices=[one | {"card": "Toll Thief"} for one in (mercy, bounty)]
    )
