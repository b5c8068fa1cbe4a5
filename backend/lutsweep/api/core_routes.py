from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile
from pydantic import Field

from lutsweep.api.dependencies import CurrentContext, Owner
from lutsweep.domain.base import choose
from lutsweep.services import cores, uploads
from lutsweep.services.cores import CoreView, RevisionView
from lutsweep.services.uploads import UploadView
from lutsweep.services.views import Page, Paging
from lutsweep.uploads.options import UploadOptions

router = APIRouter(tags=["catalog"])


class UploadForm(UploadOptions):
    files: list[UploadFile] = Field(
        description="Sources, each named by its path, or .zip, .tar and .tar.gz archives of them."
    )


@router.get("/cores")
def list_cores(context: CurrentContext, paging: Annotated[Paging, Query()]) -> Page[CoreView]:
    """The cores, with their parameters and the values that those can take."""
    return paging.cut(list(map(CoreView.of, cores.available(context).values())))


@router.post("/cores", status_code=201)
def upload_core(
    context: CurrentContext,
    owner: Owner,
    form: Annotated[UploadForm, Form(media_type="multipart/form-data")],
) -> UploadView:
    """Finds the design in these files, and keeps it as the newest revision of a core.

    If several modules could be the top, the error's code is `ambiguous_top`, and its `choices`
    list them.
    """
    sent = ((file.filename or "", file.file.read()) for file in form.files)
    return uploads.upload(context, sent, UploadOptions(**form.model_dump(exclude={"files"})), owner)


@router.get("/cores/{name}/uploads")
def list_uploads(
    context: CurrentContext, name: str, paging: Annotated[Paging, Query()]
) -> Page[RevisionView]:
    """An uploaded core's revisions, newest first."""
    return paging.cut(cores.revisions(context, choose("core", name, cores.available(context)).name))
