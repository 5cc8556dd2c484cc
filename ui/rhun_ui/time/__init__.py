"""The clock and the tray, which the table and each hero share."""
