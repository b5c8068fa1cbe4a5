from typing import Annotated

from fastapi import APIRouter, Path, Query

from lutsweep.api.dependencies import Admin, Snapshot, Transaction
from lutsweep.domain.accounts import UserName
from lutsweep.services import users
from lutsweep.services.users import NewUser, UserChanges, UserView
from lutsweep.services.views import Page, Paging

router = APIRouter(prefix="/users", tags=["users"])


@router.get("")
def list_users(
    _: Admin, connection: Snapshot, paging: Annotated[Paging, Query()]
) -> Page[UserView]:
    """Every account."""
    return paging.cut(users.every(connection))


@router.post("", status_code=201)
def add_user(user: NewUser, _: Admin, connection: Transaction) -> UserView:
    """There is no other way to sign up."""
    return users.add(connection, user)


@router.patch("/{name}")
def change_user(
    name: Annotated[UserName, Path()], changes: UserChanges, admin: Admin, connection: Transaction
) -> UserView:
    """Set a role or a password, or disable the account. What it owns stays."""
    return users.change(connection, admin, name, changes)
