"""Every kind of card, effect and Goal, without roles and with them. A new mechanic gets a card here."""

from tests.engine.tables import (
    CHARACTERS,
    GUARDS,
    RIDDER,
    SAFE,
    ally,
    choice,
    deck,
    event,
    figure,
    obstacle,
    opportunity,
    quiet,
    rival,
    scheme,
)

_STEP = {"keystone": True, "goal": "Trail"}

_CARDS = (
    GUARDS,
    RIDDER | {"tags": "Outlaw"},
    SAFE | {"copies": 2},
    quiet(1),
    obstacle("Bear", "Fighter+Mystic 9/Rogue 7", tags="Beast", stays=True, penalty="Lose Resolve"),
    obstacle("Trap", "Rogue 8", penalty="A Character gains a Wound; Add a Setback", reward='Gain "Rope"'),
    obstacle("Mud", "Mystic 7", consequences="A Character has a Disadvantage for 2 rounds"),
    obstacle("Gang", "Fighter 5", tags="Outlaw", aside=True, copies=2, reward="Remove a Setback"),
    opportunity("Purse", reward="Every Character gains 2 Wealth"),
    opportunity("Market", wares=["Rope", "Tonic"], stays=True),
    opportunity("Shrine", action="Action (1 Resolve): A Character gains 2 Resolve"),
    event("Fog", "Every Character has a Disadvantage on Rogue Challenges for 2 rounds"),
    event("Snake", "A Character loses 2 Resolve and gains a Wound"),
    event("Omen", "A Character counts as a Superior Mystic for 1 round; Reveal another card"),
    event("Rumour", 'Shuffle in "Gang"; The moon turns red'),
    obstacle("Door", "Fighter 4/Rogue 4", joint=2, reward="Gain Wealth", penalty="Gain a Wound", copies=2),
    ally("Scout", "Advantage; Counts as a Legendary Mystic", uses=2),
    ally(
        "Nurse",
        challenge="Charmer 3",
        corrupt=True,
        action="Free action: A Character loses a Wound",
        rounds=2,
    ),
    rival(
        "Baron", "Fighter 7", "Obstacles have +1 Threshold; Obstacles add to their Consequences: Gain a Wound"
    ),
    scheme("Poison", effect="A Character gains a Wound", copies=2),
    scheme("Smoke", ongoing="Disadvantage", rounds=2, challenge="Mystic 4", tags="Beast", copies=2),
    opportunity("Fuse", "Rogue 7", keystone=True, goal="Heist", penalty="The Goal is lost"),
    opportunity("Gem", keystone=True, goal="Hunt", copies=3),
    opportunity("Gate", "Rogue 4", effect="A Character gains 2 Wealth", **_STEP),
    opportunity("Siege", condition="Last 1 round", reward="Gain Wealth", **_STEP),
    opportunity("Toll", condition="Pay 1 Wealth", effect='Shuffle in "Gang" within 2 rounds', **_STEP),
    obstacle("Posse", condition="Overcome 1 Outlaw card", consequences="A Character loses Wealth", **_STEP),
)
_LISTS = {
    "goals": [
        {"name": "Heist", "kind": "random", "keystones": [2, 3], "setbacks": [5, 9]},
        {"name": "Hunt", "kind": "random", "keystones": 3, "rounds": [8, 5], "spread": True, "stay": True},
        {"name": "Trail", "kind": "streamlined", "rounds": 9},
    ],
    "acts": [
        {"name": "Setting Out", "goal": "Hunt"},
        {"name": "Hunted", "goal": "Hunt", "keystones": 1, "effect": 'Shuffle in "Gang"; Gain a Wound'},
        {"name": "Besieged", "goal": "Trail", "keystones": 1, "effect": "Every Character loses Resolve"},
    ],
    "equipment": [
        {"name": "Rope", "price": 1, "ability": "Advantage (2 uses)"},
        {"name": "Tonic", "price": 0, "ability": "Free action: Lose a Wound (2 uses)"},
    ],
    "characters": [
        {"name": "Doc", "aspects": "I M", "abilities": "Free action (1 Resolve): A Character gains Wealth"},
        *CHARACTERS,
        {"name": "Titan", "aspects": "Legendary Fighter"},
    ],
}
DECK = deck(*_CARDS, manual=True, **_LISTS)

_CLUE = {"keystone": True, "goal": "Murder", "reward": "{innocent} becomes cleared"}

PEOPLED = deck(
    *_CARDS,
    obstacle("Thief", "Rogue 3", text="{stranger} robs you.", penalty='Shuffle in "Grudge"', copies=3),
    event("Debt", "Remove a Setback", text="{friend} repays you.", aside=True, copies=2),
    obstacle("Grudge", "Charmer 5", text="{stranger} is back.", consequences='Shuffle in "Feud"', aside=True),
    obstacle("Feud", "Fighter 4", text="{foe} and {foe 2} wait.", aside=True),
    event("Letter", 'Shuffle in "Map" within 1 round', text="{loved one} writes from {home}.", copies=2),
    opportunity("Map", text="It shows {villain}.", keystone=True, goal="Hunt", aside=True),
    ally("Guide", "Advantage", text="{stranger} knows the way.", uses=2),
    scheme("Bribe", effect="{stranger} becomes a foe", text="{villain} pays {stranger}."),
    opportunity("Alibi", "Investigator 2", text="{innocent} was elsewhere.", copies=2, **_CLUE),
    opportunity("Diary", text="{suspect} kept one. {innocent} is in it.", **_CLUE),
    manual=True,
    **_LISTS
    | {
        "goals": [
            *_LISTS["goals"],
            {
                "name": "Murder",
                "kind": "random",
                "keystones": 2,
                "rounds": 4,
                "spread": True,
                "mystery": "suspect",
                "text": "{villain} has struck at {home}.",
                "victory": "It was {culprit}.",
            },
        ]
    },
    roles=["cleared"],
    figures=[
        *(figure(name, "villain") for name in ("Crake", "Thole")),
        *(figure(name, "stranger", "she") for name in ("Odile", "Nan", "Wren")),
        *(figure(name, "suspect", goal="Murder") for name in ("Cook", "Vicar", "Niece", "Clerk")),
        figure("the Shadow", "villain", goal="Murder"),
        figure("Gran", "loved one", "she"),
        figure("the Mill", "home", "it"),
    ],
    choices=[
        choice("Spare", "Thief", '{stranger} becomes a friend; Shuffle in "Debt" within 2 rounds'),
        choice("Jail", "Thief", "{stranger} becomes a foe; Gain 2 Wealth", epilogue="{stranger} broods."),
        choice("Exile", "Thief", '{stranger} leaves the story; Shuffle in "Grudge" within 1 round'),
        choice("Answer", "Letter", "A Character gains a Wound", epilogue="{name} writes to {loved one}."),
        choice("Burn", "Letter", "{loved one} leaves the story"),
        choice("Keep", "Gem", "Gain Wealth; {stranger} becomes the villain"),
        choice("Smash", "Gem", "The Goal is lost"),
        choice("Hold", "Siege", "Gain a Wound"),
        choice("Sally", "Siege", "Add a Setback"),
        choice("Refuse", "Bribe", "Lose Resolve"),
        choice("Outbid", "Bribe", "Lose Wealth; {stranger} becomes a friend"),
        choice("Publish", "Alibi", "{innocent} becomes a friend", epilogue="{innocent} is grateful."),
        choice("Hush", "Alibi", "Gain Wealth"),
    ],
)
