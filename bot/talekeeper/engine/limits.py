"""The most that a story can pile up, and that one move can do. docs/decks.md states each of them.

Every server's moves share one event loop, and anyone can write a deck. Raising one of these calls for a run
of `python -m benchmarks.worst_decks`.
"""

from typing import Literal

# A move that would pass one of these is refused.
MAX_SEATS = 300
MAX_CAST = 100  # With those who have left or died, whom the book still names.
MAX_CAST_OF_A_PLAYER = 30
MAX_LEFT_OUT = 50
MAX_OWN_FIGURES = 100  # That the table has typed.
MAX_FREE_ACTIONS = 8  # For a Character in a round.

# What a card gives past one of these lapses, and the table is told.
MAX_GEAR = 20  # A Character's abilities and equipment.
MAX_WEALTH = 999
MAX_WOUNDS = 99
MAX_LASTING = 30
MAX_RULES = 24  # Ongoing rules of all the cards in play.
MAX_QUEUE = 100
MAX_FIGURES = 200  # Then cards cast only those who are in the story.
MAX_OPEN_CHOICES = 20
MAX_CHANGES = 500  # In one move.

# Past one of these the oldest makes way.
MAX_ALLIES = 12
MAX_OPEN_RESULTS = 50
MAX_ROLE_CHANGES = 10  # That are remembered of one figure.
MAX_EPILOGUES = 100
MAX_SPENT = 300
MAX_FAMILIAR = 120
MAX_GEAR_KEEPERS = 8  # Characters who have left, and would come back with their equipment.

MAX_EDGE = 30  # Net Advantages or Disadvantages on a roll.
MAX_REVEALS = 40  # Further cards that a round's Events ask for.
MAX_PLANNING = 50_000  # Autopilot's steps in a round, after which it plays without a plan.

# A deck is fitted to these as a story takes it up.
MAX_POOL = 4000  # Copies of all its cards.
MAX_KEYSTONES = 100  # For a Goal that needs every Keystone that it has.

Limit = Literal["gear", "wealth", "wounds", "lasting", "rules", "effects"]

NOTICES: dict[Limit, str] = {
    "gear": f"A Character holds at most {MAX_GEAR} abilities and pieces of equipment, so gains no more",
    "wealth": f"A Character holds at most {MAX_WEALTH} Wealth, so gains no more",
    "wounds": f"A Character has at most {MAX_WOUNDS} Wounds, so gains no more",
    "lasting": f"At most {MAX_LASTING} effects last at once, so the newest do not apply",
    "rules": f"At most {MAX_RULES} ongoing rules hold at once, so the newest cards’ rules wait for room",
    "effects": "The cards set off more effects than one move can hold, so the rest do not apply",
}
