"""What `/metrics` reports. A label takes one of a few fixed words: never an id, or what a player typed."""

from prometheus_client import Counter, Gauge, Histogram

INTERACTIONS = Counter("talekeeper_interactions", "Commands, presses and forms received.", ["kind"])
MOVES = Counter("talekeeper_moves", "Moves committed.", ["kind"])
MOVE_SECONDS = Histogram("talekeeper_move_seconds", "Time to load, make and commit a move.")
REFUSALS = Counter("talekeeper_refusals", "Requests refused, with advice to the player.", ["reason"])
ERRORS = Counter("talekeeper_errors", "Unexpected errors, each logged with a reference.")
DEADLINES = Counter("talekeeper_deadlines", "Deadlines and reminders that fell due.", ["kind"])
JOBS = Counter("talekeeper_jobs", "Slow jobs run in worker processes.", ["kind", "outcome"])

UNDER_WAY = Gauge("talekeeper_interactions_under_way", "Interactions and messages being handled.")
GUILDS = Gauge("talekeeper_guilds", "Servers on this process's shards.")
SHARDS_CONNECTED = Gauge("talekeeper_shards_connected", "This process's shards that are connected.")
GATEWAY_LATENCY = Gauge("talekeeper_gateway_latency_seconds", "Mean heartbeat time of this process's shards.")
