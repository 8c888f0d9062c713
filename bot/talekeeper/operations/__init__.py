"""What an operator needs: settings, logs, metrics, health, doctor, repair and shutdown."""
