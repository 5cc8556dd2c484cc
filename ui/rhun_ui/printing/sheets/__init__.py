"""What fills whole pages: hero sheets, the party overview and the rules aid."""
