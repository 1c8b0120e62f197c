"""Which land is hidden before the start."""

from msgspec.structs import replace

from campaigns.rules.state import State
from campaigns.selectors.loaded_maps import LoadedMap


def with_hidden(state: State, whole: LoadedMap, hidden: set[str]) -> State:
    """A hidden sector has no site until it is revealed, so that nothing can show one."""
    back = {s: site for s, site in whole.sites.items() if s in state.progress.hidden}
    return replace(
        state,
        progress=replace(state.progress, hidden=tuple(whole.board.ordered(hidden))),
        sites={s: site for s, site in (state.sites | back).items() if s not in hidden},
    )


def in_position(state: State, whole: LoadedMap) -> set[str]:
    """The sectors that a starting position holds, or has built on."""
    return {*state.owners, *(sector for sector in state.sites if sector not in whole.sites)}
