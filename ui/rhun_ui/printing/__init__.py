"""Cards, tokens and sheets on paper. Start at request.py. Everything is measured in millimetres."""
