"""Side features, a folder each. They build on the core, which never imports them."""
