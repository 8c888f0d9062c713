"""The X-card."""
