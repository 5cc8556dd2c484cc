"""Cards, tokens and sheets on paper. Everything here is measured in millimetres."""
