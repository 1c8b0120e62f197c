"""An army builder's list, attached to a battle."""
