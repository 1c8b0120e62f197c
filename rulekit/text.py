from typing import Annotated

from msgspec import Meta

# PostgreSQL cannot store a NUL, and XML cannot hold the other control characters.
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f"
PLAIN = rf"^[^{_CONTROLS}]*$"
NOT_BLANK = rf"^(?=\s*\S)[^{_CONTROLS}]*$"

Name = Annotated[str, Meta(max_length=80, pattern=NOT_BLANK)]
Label = Annotated[str, Meta(max_length=80, pattern=PLAIN)]
Reason = Annotated[str, Meta(max_length=1000, pattern=NOT_BLANK)]
Story = Annotated[str, Meta(max_length=10_000, pattern=PLAIN)]


def gettext_noop(message: str) -> str:
    """Marks a message for translation in code that cannot import Django."""
    return message
