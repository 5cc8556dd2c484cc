"""What every printout is made of: paper, ink, text, and the placing of pieces on sheets."""
