"""Commands for accounts, tokens, tags and notes."""

from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import quote

import typer
from pydantic import ValidationError

from lutsweep.cli import columns
from lutsweep.cli.output import Format, FormatOption, notes, show
from lutsweep.client import Client
from lutsweep.domain.accounts import LOCAL, MAX_PASSWORD, MIN_PASSWORD, Role
from lutsweep.errors import InvalidRequestError, NotFoundError
from lutsweep.local.on_demand import connected
from lutsweep.settings import Settings

commands = typer.Typer()


def _new_password() -> str:
    password: str = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InvalidRequestError(f"A password has {MIN_PASSWORD} to {MAX_PASSWORD} characters.")
    return password


def _send(client: Client, method: str, path: str, body: Any = None) -> None:
    b"".join(client.stream(method, path, json=body))


@commands.command()
def admin(name: str) -> None:
    """Make the first admin, or let a locked-out one back in. Needs LUTSWEEP_DATABASE_URL."""
    from lutsweep.db.connection import connect  # no other command reads the database
    from lutsweep.services import users

    if not (url := Settings().database_url.get_secret_value()):
        raise InvalidRequestError(
            "Run this where the API runs, with its LUTSWEEP_DATABASE_URL. In local mode you are "
            "an admin already: see 'lutsweep user'."
        )
    try:
        new = users.NewUser(name=name, password=_new_password(), role=Role.ADMIN)
    except ValidationError:
        raise InvalidRequestError("A name is up to 64 letters, digits and . _ @ -.") from None
    again = users.UserChanges(role=new.role, password=new.password, disabled=False)
    with connect(url).begin() as connection:
        changed = None
        with suppress(NotFoundError):
            changed = users.change(connection, LOCAL, new.name, again)
        notes.print(f"{(changed or users.add(connection, new)).name} is an admin.")


@commands.command()
def users(form: FormatOption = Format.TABLE) -> None:
    """List the accounts."""
    with connected(notes) as client:
        show(client.every("/users"), columns.USERS, form)


@commands.command()
def user(
    name: str,
    role: Annotated[Role | None, typer.Option(help="A new account is a member.")] = None,
    password: Annotated[bool, typer.Option("--password", help="Ask for a new one.")] = False,
    disabled: Annotated[bool | None, typer.Option("--disable/--enable")] = None,
) -> None:
    """Make an account, asking for its password, or change one."""
    with connected(notes) as client:
        if name.lower() in {each["name"] for each in client.every("/users")}:
            changes = {"role": role, "disabled": disabled}
            _send(
                client,
                "PATCH",
                f"/users/{name}",
                changes | {"password": _new_password() if password else None},
            )
        elif disabled is not None:
            raise NotFoundError(f"There is no account named {name}.")
        else:
            client.post(
                "/users", {"name": name, "password": _new_password(), "role": role or Role.MEMBER}
            )
        show(
            [u for u in client.every("/users") if u["name"] == name.lower()],
            columns.USERS,
            Format.TABLE,
        )


@commands.command()
def tokens(
    new: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Make one, and print it.")
    ] = None,
    days: Annotated[int | None, typer.Option(help="With --new: when it expires.")] = None,
    revoke: Annotated[int | None, typer.Option(metavar="ID")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List, make or revoke your API tokens."""
    with connected(notes) as client:
        if new is not None:
            print(client.post("/tokens", {"label": new, "days": days})["secret"])
        if revoke is not None:
            _send(client, "DELETE", f"/tokens/{revoke}")
        if new is None and revoke is None:
            show(client.every("/tokens"), columns.TOKENS, form)


@commands.command()
def tag(
    kind: Literal["sweep", "core", "report"],
    subject: Annotated[str, typer.Argument(help="A sweep's id, or a core's or report's name.")],
    tags: Annotated[list[str] | None, typer.Argument(help="Tags to add.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A tag to take off.")] = None,
    note: Annotated[str | None, typer.Option(help="Replaces the note.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show or change the tags and the note of a sweep, a core or a report."""
    path = f"/annotations/{kind}/{quote(subject.replace('/', '-'), safe='')}"
    with connected(notes) as client:
        if tags or remove or note is not None:
            old = client.get(path)
            kept = [each for each in old["tags"] + (tags or []) if each not in (remove or [])]
            _send(
                client, "PUT", path, {"tags": kept, "note": old["note"] if note is None else note}
            )
        show([client.get(path)], columns.ANNOTATION, form)
