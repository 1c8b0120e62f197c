"""Reading campaigns, and what a given viewer may see of them. Nothing here writes."""
