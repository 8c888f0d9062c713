"""A plot on demand: autopilot plays a story, and its outline is told on one screen."""
