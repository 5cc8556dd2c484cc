"""What is cut out: reference cards, ability cards, tokens and markers."""
