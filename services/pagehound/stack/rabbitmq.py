"""RabbitMQ, with an Erlang port mapper of its own so that nothing listens beyond loopback."""

import os
from pathlib import Path

from pagehound.stack.child import Child, wait_until_ready
from pagehound.stack.folder import StackFolder, write_private
from pagehound.stack.ports import LOOPBACK, accepts, free_port

_USER = "pagehound"
# Given through ERL_FLAGS, so that they also bind the short-lived nodes that RabbitMQ starts.
_LOOPBACK_ONLY = "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"
_NO_BUSY_WAITING = ["+sbwt", "none", "+sbwtdcpu", "none", "+sbwtdio", "none"]
_CONFIGURATION = """\
listeners.tcp.default = {host}:{port}
distribution.listener.interface = {host}
default_user = {user}
default_pass = {password}
log.console = true
log.console.level = warning
log.console.use_colors = off
log.file = false
"""


class RabbitMQ:
    def __init__(self, programs: Path, folder: StackFolder) -> None:
        directory = folder.subfolder("rabbitmq")
        port, mapper_port = free_port(), free_port()
        password = folder.secret("rabbitmq")
        self.environment = {"PAGEHOUND_BROKER_URL": f"amqp://{_USER}:{password}@{LOOPBACK}:{port}/%2F"}
        configuration = _CONFIGURATION.format(host=LOOPBACK, port=port, user=_USER, password=password)
        write_private(directory / "rabbitmq.conf", configuration)
        write_private(directory / "enabled_plugins", "[].\n")
        write_private(directory / ".erlang.cookie", folder.secret("erlang_cookie"))

        installed = programs.parent / "lib" / "rabbitmq"
        variables = {
            "PATH": f"{programs}{os.pathsep}{os.defpath}",
            "HOME": str(directory),
            "LANG": "C.UTF-8",
            "ERL_LIBS": str(installed / "plugins"),
            "ERL_FLAGS": _LOOPBACK_ONLY,
            "ERL_EPMD_PORT": str(mapper_port),
            "ERL_EPMD_ADDRESS": LOOPBACK,
            "ERL_CRASH_DUMP_SECONDS": "0",
            "RABBITMQ_HOME": str(installed),
            "RABBITMQ_NODENAME": "pagehound@localhost",
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_CONFIG_FILE": str(directory / "rabbitmq.conf"),
            # These two do not exist, and so keep out the files of a RabbitMQ installed on the system.
            "RABBITMQ_CONF_ENV_FILE": str(directory / "rabbitmq-env.conf"),
            "RABBITMQ_ADVANCED_CONFIG_FILE": str(directory / "advanced.config"),
            "RABBITMQ_CONFIG_FILES": str(directory / "conf.d"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(directory / "enabled_plugins"),
            "RABBITMQ_MNESIA_BASE": str(directory / "data"),
            "RABBITMQ_LOG_BASE": str(directory / "log"),
        }
        self._port_mapper = Child(
            "epmd",
            [programs / "epmd", "-address", LOOPBACK, "-port", str(mapper_port)],
            variables,
            folder,
            is_ready=lambda: accepts(mapper_port),
            directory=directory,
        )
        self.helpers = [self._port_mapper]
        # The rabbitmq-server script breaks on paths with spaces, and hides the server's pid behind a shell's.
        boot = ["-noinput", "-s", "rabbit", "boot", "-boot", "start_sasl", "+W", "w", "+B", "i", "+fnu"]
        logging = ["-syslog", "logger", "[]", "-syslog", "syslog_error_logger", "false"]
        self.child = Child(
            "rabbitmq",
            [programs / "erl", *boot, *logging, *_NO_BUSY_WAITING, "+Q", "65536"],
            variables,
            folder,
            is_ready=lambda: accepts(port),
            directory=directory,
        )

    def launch(self) -> None:
        if not self._port_mapper.alive:
            self._port_mapper.launch()
            wait_until_ready([self._port_mapper])
        self.child.launch()
