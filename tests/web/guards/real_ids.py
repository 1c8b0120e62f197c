"""What a fuzzed request must name to get past a 404, or past “there is no such player”."""

from hashlib import sha256

from django.urls import reverse

from campaigns.features.handovers.service import offer_seat
from campaigns.features.photos.service import add_photo
from campaigns.models import CallUp, Webhook
from campaigns.services.news import post_news
from tests.campaigns.features.photos.snapshots import snapshot
from tests.factories import POSITION, Club
from tests.routes.test_api_routes import address, stage

PLAYERS, SECTORS = [1, 2, 3, 4], [sector for held in POSITION.values() for sector in held] + ["6"]
NUMBERS = dict.fromkeys(
    ("player", "opponent", "ally", "to", "present", "pairs", "sides", "owner"), PLAYERS
) | {"battle": [1], "turn": [1], "season": [1]}
TEXTS = dict.fromkeys(("sector", "sectors", "from", "to", "bastion", "bastions"), SECTORS) | {
    "account": ["stranger", "deputy"],
    "campaign": ["autumn-war"],
    "mission": ["dawn-attack"],
    "phase": ["conquest"],
    "time_zone": ["Europe/Paris"],
}


def with_real_ids(value, field=""):
    """The same shape, with ids that exist. Which one depends only on what was drawn."""
    if isinstance(value, dict):
        return {name: with_real_ids(one, name) for name, one in value.items()}
    if isinstance(value, list):
        return [with_real_ids(one, field) for one in value]
    real = {int: NUMBERS, str: TEXTS}.get(type(value), {}).get(field)
    return real[sha256(ascii(value).encode()).digest()[0] % len(real)] if real else value


def staged(route):
    """The club, and an address at which its organiser finds something."""
    if route.name in ("list", "list-csv", "preparation"):
        club = Club(options={"attrition": "losses"})
        club.challenge()
        return club, address(route, club)
    club = stage(route.stage)
    campaign, organiser, arguments = club.campaign, club.organiser, None
    match route.name, route.method:
        case "photo", _:
            arguments = [club.slug, add_photo(campaign, organiser, 1, 1, snapshot(), "")]
        case "news-item" | "dismissal", _:
            post_news(campaign, organiser, "We meet on Thursday.")
            arguments = [club.slug, club.campaign.version]
        case "offered-seat", _:
            arguments = [offer_seat(campaign, organiser, 4).token]
        case "webhook", "GET":
            Webhook.objects.create(campaign=campaign, entry=0, address="https://hook.invalid/1/a")
        case "call-ups", _:
            campaign.players.filter(number=4).update(account=organiser)
            CallUp.objects.create(campaign=campaign, account=organiser, role="player", entry=0)
    return club, reverse(f"api:{route.name}", args=arguments) if arguments else address(route, club)
