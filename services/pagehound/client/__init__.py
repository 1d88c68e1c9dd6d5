"""A typed client of the REST API. It needs none of the server's packages."""

from pagehound.client.base import WaitTimeoutError
from pagehound.client.batches import Batches
from pagehound.client.documents import Documents
from pagehound.client.jobs import Jobs
from pagehound.client.problems import ServerUnavailableError
from pagehound.client.questions import Questions
from pagehound.client.replies import Ended, Event, Progressed, Queued, RoundEnded
from pagehound_core.documents.page_views import PageText

__all__ = [
    "Client",
    "Ended",
    "Event",
    "PageText",
    "Progressed",
    "Queued",
    "RoundEnded",
    "ServerUnavailableError",
    "WaitTimeoutError",
]


class Client(Documents, Questions, Batches, Jobs):
    """A Pagehound server, as one key sees it. Threads may share it.

    `url` and `key` default to PAGEHOUND_SERVER and PAGEHOUND_API_KEY. A failing request is repeated for up to
    `retry_seconds`.
    """
