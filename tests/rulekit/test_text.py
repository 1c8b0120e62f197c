import msgspec
import pytest

from rulekit.text import Label, Name, Reason, Story


@pytest.mark.parametrize("kind", [Name, Label, Reason, Story])
@pytest.mark.parametrize("text", ["a\x00b", "bell\x07", "a\n\x1b", "x" * 10_001])
def test_control_characters_and_endless_text_are_refused(kind, text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(text, kind)


@pytest.mark.parametrize("kind", [Name, Reason])
@pytest.mark.parametrize("text", ["", " \t\n", "\N{NO-BREAK SPACE}"])
def test_a_name_or_a_reason_cannot_be_blank(kind, text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(text, kind)


def test_a_story_keeps_its_lines_and_accents():
    story = "Cité ruche\r\n\t« à l’aube » 🚀"
    assert msgspec.convert(story, Story) == story
