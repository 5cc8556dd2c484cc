"""Files: reading them, writing them safely, and keeping backups."""
