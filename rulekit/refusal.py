from rulekit.words import Words


class Refusal(Exception):
    """A request that the rules forbid. It is worded when shown, in the reader's language."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params
        # Whatever the wording needs to turn the parameters' ids into names.
        self.context: object = None


class Malformed(Refusal):
    """A request that makes no sense in any position."""


class Forbidden(Refusal):
    """A request that this person has no right to make."""


class Illegal(Refusal):
    """A refusal that carries its own rule, in words."""

    def __init__(self, code: str, rule: Words) -> None:
        super().__init__(code)
        self.rule = rule
