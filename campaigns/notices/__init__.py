"""What each person is told, in the inbox and by mail."""
