"""Art de la Guerre: `battle` keeps what all its scenarios share, and each adds its own module."""
