"""What a draw, a card or the tray shows, as frozen values. Nothing here imports Qt."""
