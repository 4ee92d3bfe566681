"""A game as it is copied for elsewhere."""

from uttt_qt.rules.notation.record import Record, format_tag
from uttt_qt.rules.terms import Mark


def clipboard_text(record: Record) -> str:
    """The tags and the main line, in the part of the format that the Faim9/uttt site reads.

    That site takes no notes, no `1...`, no closing `*` or `1/2-1/2`, and no `"` in a tag.
    """
    result = record.result.replace("1/2", "½")
    tags = Record(record.game, record.tags).all_tags | {"Result": result}
    lines = [
        format_tag(name, value.replace('"', "”")) for name, value in tags.items() if name.isascii()
    ]
    words = [
        f"{step.number}. {step.event}" if step.mover is Mark.X else str(step.event)
        for step in record.game.steps
    ]
    if record.game.outcome:
        words.append(result)
    return "\n".join([*lines, "", " ".join(words), ""])
