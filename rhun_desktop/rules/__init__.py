"""What can happen at a table: actions, and the rules that answer them."""
