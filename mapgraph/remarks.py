from dataclasses import dataclass, field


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
