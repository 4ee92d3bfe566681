"""The wheel's build hook: compiles the catalogs, and puts the bundled files inside the package."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for source in root.glob("translations/*/LC_MESSAGES/*.po"):
            with source.open("rb") as catalog, source.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(catalog))
        # An editable install reads both folders from the checkout.
        if version == "editable":
            return
        bundled = (*root.glob("resources/**/*"), *root.glob("translations/*/LC_MESSAGES/*.mo"))
        for path in filter(Path.is_file, bundled):
            build_data["force_include"][str(path)] = f"uttt_qt/{path.relative_to(root).as_posix()}"
