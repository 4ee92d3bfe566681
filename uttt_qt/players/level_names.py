"""The animal that each level is to a player. Files and the command line keep the level's value."""

from pathlib import Path

from uttt_qt.engine.levels import Level
from uttt_qt.i18n import _
from uttt_qt.system.assets import RESOURCES


def _animals() -> dict[str, str]:
    # Translators: each is a name, and takes no article.
    return {
        "chick": _("Chick"),
        "mouse": _("Mouse"),
        "rabbit": _("Rabbit"),
        "frog": _("Frog"),
        "pig": _("Pig"),
        "cat": _("Cat"),
        "dog": _("Dog"),
        "panda": _("Panda"),
        "monkey": _("Monkey"),
        "fox": _("Fox"),
        "bear": _("Bear"),
        "wolf": _("Wolf"),
        "tiger": _("Tiger"),
        "owl": _("Owl"),
        "dragon": _("Dragon"),
    }


def level_name(level: Level) -> str:
    return [*_animals().values()][level.number - 1]


def level_face(level: Level) -> Path:
    return RESOURCES / "faces" / f"{[*_animals()][level.number - 1]}.svg"
