"""Starts `pagehound mcp` as a host does, with the official client."""

import os

from mcp import Client, StdioServerParameters

from tests.support.command import PAGEHOUND


def connect(*arguments, home, **variables):
    own = {f"PAGEHOUND_{name.upper()}": str(value) for name, value in (variables | {"home": home}).items()}
    arguments = ["mcp", *map(str, arguments)]
    return Client(StdioServerParameters(command=str(PAGEHOUND), args=arguments, env=os.environ | own))


async def call(host, tool, **arguments):
    reply = await host.call_tool(tool, arguments)
    assert not reply.is_error, reply.content
    return reply.structured_content or reply.content


async def refusal(host, tool, **arguments):
    reply = await host.call_tool(tool, arguments)
    assert reply.is_error
    return reply.content[0].text


async def ask_with_progress(host, **arguments):
    lines = []

    async def note(progress, total, message):
        lines.append(message)

    reply = await host.call_tool("ask", arguments, progress_callback=note)
    assert not reply.is_error, reply.content
    return reply.structured_content, lines
