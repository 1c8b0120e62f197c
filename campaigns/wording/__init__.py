"""The game's data put into words, in the reader's language. All of it is plain text."""
