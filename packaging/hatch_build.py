"""The wheel's build hook: compiles the catalogs, and puts the bundled files inside the package."""

import io
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for source in root.glob("translations/*/LC_MESSAGES/*.po"):
            target, compiled = source.with_suffix(".mo"), io.BytesIO()
            write_mo(compiled, read_po(io.BytesIO(source.read_bytes())))
            # A build in another environment may be reading it.
            if not target.exists() or target.read_bytes() != compiled.getvalue():
                target.write_bytes(compiled.getvalue())
        # An editable install reads both folders from the checkout.
        if version == "editable":
            return
        bundled = (*root.glob("resources/**/*"), *root.glob("translations/*/LC_MESSAGES/*.mo"))
        for path in filter(Path.is_file, bundled):
            build_data["force_include"][str(path)] = f"uttt_qt/{path.relative_to(root).as_posix()}"
