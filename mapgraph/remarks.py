from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Remark:
    """Something to tell the owner of a map. `template` is translated when it is shown."""

    template: str
    params: dict[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template % self.params


class MapError(Exception):
    """A map that cannot be used, with the cause."""

    def __init__(self, template: str, /, **params: object) -> None:
        self.remark = Remark(template, params)
        super().__init__(str(self.remark))

    def __reduce__(self) -> tuple[Any, ...]:
        """To come back from a child process whole, whatever a subclass's arguments are."""
        return _blank, (type(self), self.args), vars(self)


def _blank(kind: type[MapError], args: tuple[Any, ...]) -> MapError:
    return kind.__new__(kind, *args)
