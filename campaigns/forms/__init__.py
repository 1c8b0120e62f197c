"""The pages' forms. They turn what was typed into what the services take."""
