"""A three-by-three grid as a nine-bit mask, bit 0 top left. It serves cells and boards alike."""

FULL = 0b111_111_111
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINE_MASKS = tuple(sum(1 << place for place in line) for line in LINES)

HAS_LINE = tuple(any(mask & line == line for line in LINE_MASKS) for mask in range(FULL + 1))
PLACES = tuple(tuple(p for p in range(9) if mask >> p & 1) for mask in range(FULL + 1))
# The places that would give the mask's owner a line, whether or not they are free.
COMPLETING = tuple(
    sum(1 << place for place in range(9) if HAS_LINE[mask | 1 << place]) & ~mask
    for mask in range(FULL + 1)
)

_QUARTER_TURN = (2, 5, 8, 1, 4, 7, 0, 3, 6)
_MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)


def _symmetries() -> tuple[tuple[int, ...], ...]:
    turns = [tuple(range(9))]
    for _turn in range(3):
        turns.append(tuple(_QUARTER_TURN[place] for place in turns[-1]))
    return (*turns, *(tuple(_MIRROR[place] for place in turn) for turn in turns))


# Where each place goes under each of the square's eight symmetries; the first changes nothing.
SYMMETRIES = _symmetries()
