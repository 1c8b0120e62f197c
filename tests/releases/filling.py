"""Fills a release's site, from inside `salient shell`. Every password is `PASSWORD`."""

import json
from datetime import timedelta
from random import Random

PASSWORD = "a long enough password"
USERNAMES = ("organiser", "ada", "ben", "cleo")


def play_a_turn(campaign):
    """Bots choose the moves, and the seats' own accounts make them."""
    from campaigns.rules import bots, offers
    from campaigns.rules.moves import AdvanceSeason, ClosePhase
    from campaigns.selectors.situation import read
    from campaigns.services.play import make_move

    situation, rng, organiser = read(campaign), Random(1), campaign.organisers.get()
    turn = situation.game.progress.turn
    for _ in range(300):
        game = situation.game
        if game.progress.turn > turn:
            return
        for number in sorted(offers.duties(game)):
            if move := bots.choose(game, number, rng):
                situation = make_move(campaign, situation.players[number].account, move)
                break
        else:
            move = AdvanceSeason() if game.progress.phase == "season_break" else ClosePhase()
            situation = make_move(campaign, organiser, move)
    raise AssertionError(f"turn {turn} of {campaign.slug} never ended")


def fill():
    from accounts.models import User
    from atlas import services as library
    from campaigns.rules.moves import Start
    from campaigns.rules.options import Options
    from campaigns.selectors.loaded_maps import LoadedMap
    from campaigns.services.example_storyline import example_storyline
    from campaigns.services.play import make_move
    from campaigns.services.setup import create_campaign, create_series
    from campaigns.services.specs import NewCampaign, NewSeat, NewSeries, StartingSeat
    from campaigns.services.storyline import set_storyline
    from mapgraph.generators.hexes import hex_map
    from missions.catalogue import catalogue
    from missions.services import tables, tournaments

    organiser = User.objects.create_superuser(USERNAMES[0], password=PASSWORD)
    names = [User.objects.create_user(name, password=PASSWORD).username for name in USERNAMES[1:]]
    chart, options = hex_map(3, seed=3), Options(attrition="full")
    library.keep(organiser, chart, "Three valleys")
    seats = [StartingSeat(name=name.title(), account=name) for name in names]
    # With no schedule, no deadline passes while the file waits for a later release.
    war = create_campaign(
        organiser, NewCampaign(name="Old war", map=chart, options=options, players=seats)
    )
    set_storyline(war, organiser, example_storyline(LoadedMap(chart), options, ()))
    pair = [NewSeat(name=name.title(), account=name) for name in names[:2]]
    series = create_series(organiser, NewSeries(name="Old series", players=pair))
    for campaign in (war, series):
        play_a_turn(make_move(campaign, organiser, Start()).campaign)
    tables.open_table(catalogue()["dawn-attack"], names=("Ada", "Ben"))
    announcement = tournaments.Announcement(
        "Old open", "art-de-la-guerre", scenarios=("dawn-attack",)
    )
    tournaments.announce(organiser, announcement)


def log_in():
    """Prints a session and an API token of Ada's, which outlast any release."""
    from django.test import Client
    from knox.models import AuthToken

    from accounts.models import User

    client = Client(SERVER_NAME="localhost")
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    session = client.session
    session.set_expiry(timedelta(days=36500))
    session.save()
    _, token = AuthToken.objects.create(User.objects.get(username="ada"))
    print(json.dumps({"session": session.session_key, "token": token}))
