import click


@click.command()
def mcp() -> None:
    pass
