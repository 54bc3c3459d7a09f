"""What all parts of a study are made of: names, formulas and strict blocks."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.expressions import parse_expression

MOST_SEEDS = 1_000_000


class PlacedError(InputError):
    """A mistake at these keys of a study. The reader of the study adds the file and the line."""

    def __init__(self, keys: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.keys = keys


def _number_as_text(value: Any) -> Any:
    return repr(value) if type(value) in (int, float) else value


def _parses(text: str) -> str:
    parse_expression(text)
    return text


def _is_name(text: str) -> str:
    if not (text.isascii() and text[:1].isalnum() and len(text) <= 100) or not all(
        character.isalnum() or character in "._-" for character in text
    ):
        raise InputError("a name has up to 100 letters, digits, '.', '-' and '_'")
    return text


def _is_identifier(text: str) -> str:
    if not (text.isascii() and text.isidentifier() and len(text) <= 100):
        raise InputError("this name is used in expressions, so it has only letters, digits and '_'")
    return text


def _is_import_path(text: str) -> str:
    if "." not in text or not all(part.isidentifier() for part in text.split(".")):
        raise InputError(f"{text!r} is not an import path such as module.Name")
    return text


def not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise InputError("expected a whole number")
    return value


def listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Formula = Annotated[
    str,
    BeforeValidator(_number_as_text, json_schema_input_type=str | float),
    AfterValidator(_parses),
]
Name = Annotated[str, AfterValidator(_is_name)]
Identifier = Annotated[str, AfterValidator(_is_identifier)]
ImportPath = Annotated[str, AfterValidator(_is_import_path)]
Seeds = Annotated[int, BeforeValidator(not_boolean), Field(ge=1, le=MOST_SEEDS)]
Names = Annotated[list[Name], BeforeValidator(listed, json_schema_input_type=str | list[str])]


class Strict(BaseModel):
    """A model that refuses an unknown key and suggests the nearest known one."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _knows_every_key(cls, data: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise PlacedError((key,), unknown_name("key", str(key), known))
        return data


def written(model: BaseModel) -> dict[str, Any]:
    """A part of a study with only the keys that were given."""
    return model.model_dump(by_alias=True, exclude_unset=True)
