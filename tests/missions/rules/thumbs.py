"""A tracker played directly, with its state stored as JSON and worded after every tap."""

import msgspec
import pytest

from missions.catalogue import catalogue, tracker_for
from missions.rules.tracker import Illegal
from rulekit.dice import Dice
from web.words import word

NAMES = {"a": "Ann", "b": "Bob"}


class Thumbs:
    def __init__(self, slug, seed="seed"):
        self.tracker, self.dice = tracker_for(catalogue()[slug]), Dice(seed)
        self.state, _ = self.tracker.open({}, self.dice)

    def tap(self, action, side=None, **values):
        state, tap = self.tracker.play(self.state, action, side, values, self.dice)
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=self.tracker.state_type)
        assert self.state == state
        assert tap.lines and all(word(line, NAMES) for line in tap.lines)
        return self

    def end_turns(self):
        for _ in range(4):
            self.tap("end_turn")
        return self

    def refused(self, action, side=None, **values):
        with pytest.raises(Illegal) as caught:
            self.tap(action, side, **values)
        assert word(caught.value.rule, NAMES).endswith(".")
        return caught.value.code

    @property
    def board(self):
        return self.tracker.board(self.state, None)

    @property
    def buttons(self):
        return [button for panel in self.board.panels for button in panel.buttons]

    @property
    def verdict(self):
        found = self.tracker.verdict(self.state)
        return found and (found.winner, found.marginal, word(found.why, NAMES))

    def wander(self, random):
        """Tries every offered button, then follows one."""
        before, outcomes = self.state, []
        for button in self.buttons:
            assert word(button.label, NAMES)
            fields = self.tracker.actions()[button.action].fields
            values = {field.name: _any_value(field, random) for field in fields}
            outcomes.append(self.tap(button.action, button.side, **values | button.values).state)
            self.state = before
        self.state = random.choice(outcomes)


def _any_value(field, random):
    if field.kind == "choice":
        return random.choice(field.choices)[0]
    return "" if field.kind == "text" else random.choice([0, 100])
