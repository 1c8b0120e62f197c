"""Maps as SVG, for pages and for pictures."""
