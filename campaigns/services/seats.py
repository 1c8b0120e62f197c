"""Who sits where: joining, seats with no account, and armies."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from django.http import Http404
from msgspec.structs import asdict, replace

from accounts.models import User, new_token
from campaigns.models import AttachedList, CallUp, Campaign, Handover, Player
from campaigns.notices.facts import SeatLost
from campaigns.notices.outbox import tell
from campaigns.rules import engine, events
from campaigns.rules.engine import Outcome
from campaigns.rules.moves import Phase
from campaigns.rules.state import State
from campaigns.selectors.access import Actor, awaits_its_players, may_claim
from campaigns.selectors.situation import load
from campaigns.services.call_ups import call_up
from campaigns.services.change import Change, changing
from campaigns.services.specs import MAX_PLAYERS, Army, ArmyChanges, NewSeat, given
from campaigns.services.ways_in import end_link, renew_table_links
from mapgraph.drawing.heraldry import COLOURS, EMBLEMS
from rulekit.refusal import Forbidden, Malformed, Refusal


def account_named(username: str) -> User:
    username = username.strip()
    matches = User.objects.filter(username__iexact=username, is_active=True)
    account = min(matches, key=lambda user: user.username != username, default=None)
    if account is None:
        raise Malformed("unknown_account", name=username)
    return account


def least_used(choices: Iterable[str], taken: Iterable[str]) -> str:
    return min(choices, key=Counter(taken).__getitem__)


def new_seat(campaign: Campaign, others: Collection[Player], spec: NewSeat) -> Player:
    """Checks and numbers a seat, without saving it."""
    if len(others) >= campaign.capacity:
        raise Refusal("campaign_full", count=campaign.capacity)
    account = account_named(spec.account) if spec.account else None
    if account and any(other.account_id == account.pk for other in others):
        raise Refusal("already_seated", name=account.username)
    campaign.seats_issued += 1
    player = Player(
        campaign=campaign,
        number=campaign.seats_issued,
        account=account,
        team=(spec.team or "").strip(),
        **{name: getattr(spec, name) for name in Army.__struct_fields__},
    )
    _check_army(player, others, Army.__struct_fields__)
    return player


def _check_army(player: Player, others: Collection[Player], chosen: Collection[str]) -> None:
    player.name = player.name.strip()
    if any(other.name.casefold() == player.name.casefold() for other in others):
        raise Refusal("name_taken", name=player.name)
    player.colour = player.colour or least_used(COLOURS, (other.colour for other in others))
    player.emblem = player.emblem or least_used(EMBLEMS, (other.emblem for other in others))
    if player.colour not in COLOURS:
        raise Malformed("unknown_colour", name=player.colour, choices=", ".join(COLOURS))
    if player.emblem not in EMBLEMS:
        raise Malformed("unknown_emblem", name=player.emblem, choices=", ".join(EMBLEMS))
    # Realms must be told apart with and without colour, for as long as there are enough of each.
    if "colour" in chosen and _clashes(player.colour, {o.colour for o in others}, COLOURS):
        raise Refusal("colour_taken")
    if "emblem" in chosen and _clashes(player.emblem, {o.emblem for o in others}, EMBLEMS):
        raise Refusal("emblem_taken")


def _clashes(choice: str, taken: set[str], choices: Collection[str]) -> bool:
    return choice in taken and len(taken) < len(choices)


def _seat(change: Change, spec: NewSeat, joined: bool) -> Player:
    change.require_unfinished()
    others = change.situation.players.values()
    player = new_seat(change.campaign, others, spec)
    if change.campaign.phase != Phase.LOBBY:
        # In open play they are expected at once, and should not miss the turn that they join in.
        player.has_moved = change.campaign.is_open_play
        if change.campaign.teams_are_fixed and not player.team:
            teams = [other.team for other in others]
            player.team = least_used(teams, (other.team for other in others if not other.dormant))
    player.save()
    call_up(change, CallUp.Role.PLAYER, [player.account_id])
    event = events.SeatChanged(player.number, player.name, "joined" if joined else "added")
    # The newcomer may be the player that a paused campaign was waiting for.
    change.situation = situation = load(change.campaign)
    outcome = engine.settle(situation.setup, situation.state, change.now)
    change.commit(
        Outcome(outcome.state, [event, *outcome.events]), "set_up", by_organiser=not joined
    )
    return player


def _check_invitation(change: Change, account: User, token: str) -> None:
    if token != change.campaign.invitation:
        raise Http404
    if not awaits_its_players(change.campaign):
        change.require_unfinished()
    if change.viewer().seat:
        raise Refusal("already_seated", name=account.username)


def join(
    campaign: Campaign, account: User, token: str, army: Army, any_heraldry: bool = False
) -> Player:
    """With `any_heraldry`, a colour or an emblem that is taken gives way to a free one."""
    with changing(campaign.pk, account) as change:
        _check_invitation(change, account, token)
        others = change.situation.players.values()
        if any_heraldry and _clashes(army.colour, {other.colour for other in others}, COLOURS):
            army = replace(army, colour="")
        if any_heraldry and _clashes(army.emblem, {other.emblem for other in others}, EMBLEMS):
            army = replace(army, emblem="")
        return _seat(change, NewSeat(**asdict(army), account=account.username), joined=True)


def claim(
    campaign: Campaign, account: User, token: str, number: int, links: Collection[str] = ()
) -> Player:
    """Takes a seat that nobody holds, or one that this browser plays by one of its `links`."""
    with changing(campaign.pk, account) as change:
        _check_invitation(change, account, token)
        player = _player(change, number)
        if not may_claim(player, links):
            raise Refusal("seat_taken", player=number)
        if player.is_held_by_link:
            # The same person plays on, so the secrets stay.
            end_link(player)
            player.account = account
            player.save(update_fields=["account"])
            change.note(events.LinkChanged(number, "outgrown"), by_organiser=False)
        else:
            hand_over(change, player, account)
        return player


def hand_over(
    change: Change, player: Player, account: User | None, by_organiser: bool = False
) -> None:
    """The secrets were the last holder's, so they go."""
    if player.account_id and player.account_id != (change.account and change.account.pk):
        tell(change.situation, [player.number], SeatLost(player.name), change.now)
    player.account, player.is_bot = account, False
    player.save(update_fields=["account", "is_bot"])
    Handover.objects.filter(player=player).delete()
    end_link(player)
    event = events.SeatChanged(player.number, player.name, "claimed" if account else "vacated")
    outcome = Outcome(without_secrets(change, player), [event])
    change.commit(outcome, "set_up", by_organiser=by_organiser)


def without_secrets(change: Change, player: Player) -> State:
    """Deletes those that are kept outside the rules, and gives the state to commit."""
    lists = AttachedList.objects.filter(battle__campaign=change.campaign, player=player.number)
    lists.filter(revealed=False).delete()
    renew_table_links(player)
    situation = change.situation
    return engine.drop_secrets(situation.setup, situation.state, player.number, change.now)


def _with_seat(change: Change, number: int, **changes: object) -> State:
    """Whatever the rules can see goes through the state, so that the journal can restore it."""
    state = change.situation.state
    return replace(state, seats={**state.seats, number: replace(state.seats[number], **changes)})


def add_seat(campaign: Campaign, account: User, spec: NewSeat, make_room: bool = False) -> Player:
    """With `make_room`, a full campaign's number of players is raised by one."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        if make_room and not campaign.is_series:
            wanted = min(len(change.situation.players) + 1, MAX_PLAYERS)
            change.campaign.capacity = max(change.campaign.capacity, wanted)
        return _seat(change, spec, joined=False)


def _player(change: Change, number: int) -> Player:
    if number not in change.situation.players:
        raise Http404
    return change.situation.players[number]


def own_seat(change: Change, number: int) -> Player:
    """The caller's, or any for an organiser."""
    player = _player(change, number)
    if not change.viewer().may_move_for(player):
        raise Forbidden("not_your_seat")
    return player


def edit_army(campaign: Campaign, actor: Actor, number: int, changes: ArmyChanges) -> None:
    with changing(campaign.pk, actor) as change:
        viewer, player = change.viewer(), own_seat(change, number)
        edits = {k: v for k, v in given(changes).items() if v != getattr(player, k)}
        if not edits:
            return
        if "team" in edits and not viewer.is_organiser:
            raise Forbidden("organisers_only")
        if "team" in edits and change.campaign.teams_are_fixed:
            raise Refusal("teams_fixed")
        for name, value in edits.items():
            setattr(player, name, value)
        _check_army(player, [p for p in change.situation.players.values() if p != player], edits)
        player.team = player.team.strip()
        player.save(update_fields=list(edits))
        event = events.SeatChanged(number, player.name, "edited")
        outcome = Outcome(_with_seat(change, number, team=player.team), [event])
        change.commit(outcome, "set_up", by_organiser=number != viewer.number)


def set_teams(campaign: Campaign, account: User, teams: Mapping[int, str]) -> None:
    """Everyone's at once, by seat."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        state = change.situation.state
        seats = {n: replace(s, team=teams.get(n, s.team).strip()) for n, s in state.seats.items()}
        if seats == state.seats:
            return
        if change.campaign.teams_are_fixed:
            raise Refusal("teams_fixed")
        outcome = Outcome(replace(state, seats=seats), [events.SetUpChanged("teams")])
        change.commit(outcome, "set_up", by_organiser=True)


def remove_seat(
    campaign: Campaign, account: User, number: int, new_invitation: bool = False
) -> None:
    """Before the start, a player may leave and an organiser may remove anyone."""
    with changing(campaign.pk, account) as change:
        viewer, player = change.viewer(), own_seat(change, number)
        if change.campaign.phase != Phase.LOBBY:
            raise Refusal("already_started")
        if new_invitation:
            replace_invitation(change)
        unseat(change, player, by_organiser=number != viewer.number)


def unseat(change: Change, player: Player, by_organiser: bool = False) -> None:
    """In the lobby, where a seat can go without trace."""
    number = player.number
    player.delete()
    change.campaign.lists.filter(player=number).delete()
    state = change.situation.state
    owners = {sector: owner for sector, owner in state.owners.items() if owner != number}
    # With no sector held the campaign starts by deployment, and so at its first turn.
    progress = state.progress if owners else replace(state.progress, turn=1)
    event = events.SeatChanged(number, player.name, "removed")
    outcome = Outcome(replace(state, owners=owners, progress=progress), [event])
    change.commit(outcome, "set_up", by_organiser=by_organiser)


def vacate_seats(account: User) -> None:
    """To be called before an account is deleted. Its seats stay, and play goes on."""
    for campaign_id in list(account.seats.values_list("campaign", flat=True)):
        with changing(campaign_id, account) as change:
            if seat := change.viewer().seat:
                hand_over(change, seat, None)


def renew_invitation(campaign: Campaign, account: User) -> str:
    """Makes a new link, which ends the old one."""
    with changing(campaign.pk, account) as change:
        return replace_invitation(change)


def replace_invitation(change: Change) -> str:
    change.require_organiser()
    change.campaign.invitation = new_token()
    change.campaign.save(update_fields=["invitation"])
    return change.campaign.invitation
