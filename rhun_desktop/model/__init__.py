"""What a table is: frozen values, and what can be derived from them."""
