"""Maps as graphs and as shapes: borders, front lines, support and drawing. No Django here."""
