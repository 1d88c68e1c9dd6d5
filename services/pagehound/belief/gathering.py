"""Brings a collection's documents into a question, before each round."""

from pagehound_core.context import Announce
from pagehound_core.errors import InputError
from pagehound_core.follow_ups import MOST_DOCUMENTS, opening_leads
from pagehound_core.retrieval.catalogue import MOST_OPENED, Catalogue, Lead, find_documents
from pagehound_core.state import QuestionState

_MOST_AT_FIRST = 2 * MOST_OPENED
_NEW_FOR_A_NEED = 2
_LEFT_OUT = (
    "More of the collection's documents match about as well as those that were opened. "
    "To ask each of them, use a batch."
)
_FULL = (
    f"Likely documents were left out, since a question and those that it follows may open {MOST_DOCUMENTS}. "
    "Ask it afresh, or use a batch."
)


async def gather(state: QuestionState, catalogue: Catalogue, announce: Announce) -> QuestionState:
    held = {ref.prefix for ref in state.documents}
    searches = [await find_documents(catalogue, query) for query in state.queries]
    named: list[Lead] = []
    wanted: list[Lead] = []
    warnings = state.warnings
    for leads in searches or [await opening_leads(state, catalogue)]:
        close = [lead for lead in leads if lead.is_close]
        if state.round == 0:
            named += [lead for lead in close if lead.is_named]
            wanted += close[:_MOST_AT_FIRST]
            warnings = warnings + [_LEFT_OUT] * (len(close) > _MOST_AT_FIRST)
        else:
            wanted += [lead for lead in close if lead.ref.prefix not in held][:_NEW_FOR_A_NEED]
    new = {lead.ref.prefix: lead.ref for lead in wanted if lead.ref.prefix not in held}
    room = max(MOST_DOCUMENTS - len(held), 0)
    warnings = warnings + [_FULL] * (len(new) > room)
    taken = await catalogue.take(list(new.values())[:room])
    if not (documents := state.documents + taken):
        raise InputError("no_documents", "The collection has no readable document that passes the filter.")
    if taken:
        await announce(f"Opening {', '.join(ref.name for ref in taken)}")
    prefixes = {lead.ref.prefix for lead in named}
    compared = [number for number, ref in enumerate(documents, 1) if ref.prefix in prefixes]
    return state.but(documents=documents, compared=compared, warnings=list(dict.fromkeys(warnings)))
