"""Files: reading them, writing them safely, and keeping their history."""
