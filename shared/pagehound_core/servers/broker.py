"""RabbitMQ: a quorum queue of steps for each role, and a topic exchange that announces progress.

Postgres is the truth, so a message that is lost here is only late: the dispatcher publishes its step
again, and whoever waits for progress also polls.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from uuid import UUID

import pika
from celery import Celery
from kombu import Exchange, Queue
from kombu.exceptions import KombuError
from pika.adapters.thread_safe_connection import Channel
from pika.exceptions import AMQPError

from pagehound_core.roles import WORKER_ROLES
from pagehound_core.servers.settings import ServerSettings

STEP_TASK = "pagehound.step"
BROKER_ERRORS = (AMQPError, KombuError, OSError)

_STEPS = "pagehound.steps"
_EVENTS = "pagehound.events"
# A step's attempts are counted in its row, so the broker need not keep a message that it gave up on.
_QUEUE_ARGUMENTS = {"x-queue-type": "quorum", "x-delivery-limit": 20}
_MOST_UNSENT = 2000

log = logging.getLogger(__name__)


def queue_name(role: str) -> str:
    return f"pagehound.{role}"


def celery_app(settings: ServerSettings) -> Celery:
    exchange = Exchange(_STEPS, type="topic")
    app = Celery("pagehound", set_as_current=False, fixups=[])
    app.conf.update(
        broker_url=settings.broker_url.get_secret_value(),
        broker_transport_options={"confirm_publish": True, "max_retries": 0},
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,
        broker_native_delayed_delivery_queue_type="quorum",
        task_queues=[
            Queue(queue_name(role), exchange, role, queue_arguments=_QUEUE_ARGUMENTS) for role in WORKER_ROLES
        ],
        task_default_queue=queue_name(WORKER_ROLES[0]),
        task_create_missing_queues=False,
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
    )
    return app


class Broker:
    def __init__(self, settings: ServerSettings) -> None:
        self.celery = celery_app(settings)
        self._parameters = pika.URLParameters(settings.broker_url.get_secret_value())
        self._connection: pika.Connection | None = None
        self._channel: Channel | None = None
        self._connecting = threading.Lock()
        self._listener: Callable[[UUID], object] | None = None
        self._senders = ThreadPoolExecutor(4, thread_name_prefix="broker")
        self._room = threading.Semaphore(_MOST_UNSENT)

    def send_step(self, step_id: int, role: str, traceparent: str | None) -> None:
        options = {"queue": queue_name(role), "headers": {"traceparent": traceparent}, "confirm_timeout": 5}
        self._in_background(lambda: self.celery.send_task(STEP_TASK, [step_id], **options))

    def announce(self, tenant: UUID, job: UUID) -> None:
        self._in_background(lambda: self.channel().basic_publish(_EVENTS, f"{tenant}.{job}", b""))

    def listen(self, on_change: Callable[[UUID], object]) -> None:
        """From the next connection on, calls `on_change` on another thread with each job that is announced."""
        self._listener = on_change

    def declare(self) -> dict[str, int]:
        """Make sure that every queue exists, since a message to a missing one is lost. Gives their depths."""
        channel, depths = self.channel(), {}
        channel.exchange_declare(_STEPS, "topic", durable=True)
        for role in WORKER_ROLES:
            declared = channel.queue_declare(queue_name(role), durable=True, arguments=_QUEUE_ARGUMENTS)
            channel.queue_bind(queue_name(role), _STEPS, role)
            depths[role] = declared.method.message_count or 0
        return depths

    def channel(self) -> Channel:
        """Connects, or connects again. It blocks."""
        with self._connecting:
            if self._channel is None or not self._channel.is_open:
                self._disconnect()
                self._connection = pika.Connection(self._parameters, timeout=5)
                channel = self._connection.channel()
                channel.exchange_declare(_EVENTS, "topic", durable=True)
                if self._listener:
                    _subscribe(channel, self._listener)
                self._channel = channel
            return self._channel

    def close(self) -> None:
        self._senders.shutdown()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.abort()

    def _in_background(self, send: Callable[[], object]) -> None:
        def attempt() -> None:
            try:
                send()
            except Exception as error:  # noqa: BLE001 - no failure to publish may go unlogged
                log.warning("A message was not published (%s).", type(error).__name__)
            finally:
                self._room.release()

        if self._room.acquire(blocking=False):
            self._senders.submit(attempt)


def _subscribe(channel: Channel, on_change: Callable[[UUID], object]) -> None:
    def receive(_channel: Any, method: Any, _properties: Any, _body: bytes) -> None:
        on_change(UUID(method.routing_key.rpartition(".")[2]))

    queue = channel.queue_declare("", exclusive=True, arguments={"x-max-length": 10_000}).method.queue
    channel.queue_bind(queue, _EVENTS, "#")
    channel.basic_consume(queue, receive, auto_ack=True)
