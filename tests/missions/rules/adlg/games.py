import msgspec
import pytest

from missions.catalogue import catalogue, tracker_for
from missions.rules.tracker import Illegal
from rulekit.dice import Dice
from web.words import word

NAMES = {"a": "Rome", "b": "Carthage"}


class Game:
    """A scenario in play, whose state goes through JSON after every tap."""

    def __init__(self, slug, seed="seed", **options):
        self.tracker = tracker_for(catalogue()[slug])
        self.dice = Dice(seed)
        self.state, _ = self.tracker.open(options, self.dice)
        self.log = []

    def tap(self, name, side=None, /, **values):
        state, self.last = self.tracker.play(self.state, name, side, values, self.dice)
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=self.tracker.state_type)
        assert self.state == state
        self.log += [word(line, NAMES) for line in self.last.lines]
        return self

    def refusal(self, name, side=None, /, **values):
        with pytest.raises(Illegal) as refused:
            self.tap(name, side, **values)
        return word(refused.value.rule, NAMES)

    def muster(self, threshold=20, initiatives=(1, 2)):
        for side, initiative in zip("ab", initiatives, strict=True):
            self.tap("muster", side, threshold=threshold, initiative=initiative)
        return self

    def play_turn(self):
        for _ in "ab":
            self.tap("end_phase", self.state.active)
        return self

    def board(self, secrets_of=None):
        return self.tracker.board(self.state, secrets_of)

    @property
    def buttons(self):
        return [button for panel in self.board().panels for button in panel.buttons]

    @property
    def losses(self):
        return self.state.a.losses, self.state.b.losses

    @property
    def ending(self):
        verdict = self.tracker.verdict(self.state)
        return verdict and (verdict.winner, word(verdict.why, NAMES))


def begun(slug, threshold=20, **options):
    """Turn 1 with Rome to play, and no losses yet."""
    game = Game(slug, **options).muster(threshold)
    if slug == "dawn-attack":
        game = Game(slug).muster(threshold, (1, 1)).tap("bid", "a", bid=0).tap("bid", "b", bid=0)
    elif slug == "logistics":
        game.tap("give_way", "a").tap("give_way", "b")
    elif slug == "breakthrough":
        game.tap("attack", "a")
    return game.tap("begin", "a")
