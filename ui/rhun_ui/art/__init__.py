"""The theme, fonts, the one token painter and the bag."""
