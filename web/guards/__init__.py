"""What stands between a request and its view. docs/limits.md states every figure."""
