"""What the publisher of a site says about it."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from reprocheck import rulebook
from reprocheck.errors import first_fault
from reprocheck.records import InputError


class SiteSettings(BaseModel):
    """`batches` says, for each by name, how its papers were chosen."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    title: str = "Reproducibility audit"
    contact: str | None = None
    batches: dict[str, str] = {}


def load_settings(path: Path, *, title: str | None = None, contact: str | None = None) -> SiteSettings:
    try:
        settings = SiteSettings.model_validate((rulebook.read_file(path) if path.exists() else None) or {})
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}; correct it") from error
    return settings.model_copy(update={"title": title or settings.title, "contact": contact or settings.contact})
