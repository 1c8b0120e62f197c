"""Campaign lists, army lists and the strategic phase. `campaigns` stores and shows them."""
