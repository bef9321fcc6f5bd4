"""Write the JSON schema of every view, from which `npm run views` makes the scripts' types.

A view is a `TypedDict` in `videau.pages`. What a script sends is a pydantic model there.
"""

import json
import pkgutil
from collections import Counter
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import is_typeddict

import videau.pages


class Untitled(GenerateJsonSchema):
    """A field with a title would become a type of its own."""

    def field_title_should_be_set(self, schema):
        return False

    def tuple_schema(self, schema):
        """Tuples in the older notation, the only one that the converter reads."""
        found = super().tuple_schema(schema)
        return found | {"items": found.pop("prefixItems")} if "prefixItems" in found else found


def is_shape(kind):
    return is_typeddict(kind) or (isinstance(kind, type) and issubclass(kind, BaseModel))


shapes = {
    kind: None
    for module in pkgutil.walk_packages(videau.pages.__path__, "videau.pages.")
    for kind in vars(import_module(module.name)).values()
    if is_shape(kind) and kind.__module__ == module.name
}
if twice := [name for name, count in Counter(k.__name__ for k in shapes).items() if count > 1]:
    raise SystemExit(f"Two views have the same name: {', '.join(twice)}")
adapters = [(kind, "validation", TypeAdapter(kind)) for kind in shapes]
_, schema = TypeAdapter.json_schemas(adapters, schema_generator=Untitled)
Path("build").mkdir(exist_ok=True)
Path("build/views.json").write_text(json.dumps({"title": "Views", "type": "object"} | schema))
