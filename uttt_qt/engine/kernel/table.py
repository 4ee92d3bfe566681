"""The transposition table: buckets of two entries, each a packed word and its full 64-bit key.

Threads share it without locks. The key is stored XORed with the word, so an entry whose halves
come from different writes matches neither position, and cannot become a false proof.
"""

from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.kernel.memory import load_word, store_word
from uttt_qt.engine.kernel.state import AGES, BUCKET_BYTES, NO_MOVE, Struct
from uttt_qt.engine.scores import DECIDED

ENTRY_BYTES = BUCKET_BYTES // 2
AT_LEAST, AT_MOST = 1, 2
EXACTLY = AT_LEAST | AT_MOST
# The depth of a bound that rests on finished games alone, and so holds at any depth.
PROVEN_DEPTH = 4095
MISSING = NO_MOVE


@inlined
def place_among(key: int, count: int) -> int:
    return (key >> 32 & 0xFFFFFFFF) * count >> 32


@inlined
def bucket_of(s: Struct, key: int) -> int:
    address: int = s.table_address + place_among(key, s.table_buckets) * BUCKET_BYTES
    return address


@inlined
def probe(s: Struct, key: int) -> int:
    """The packed word for this key, or MISSING, which has no move, depth or bound."""
    first = bucket_of(s, key)
    for address in (first, first + ENTRY_BYTES):
        word: int = load_word(address + 8)
        if load_word(address) ^ word == key ^ s.salt:
            return word
    return MISSING


@inlined
def stored_move(word: int) -> int:
    return word & 255


@inlined
def stored_depth(word: int) -> int:
    return word >> 8 & PROVEN_DEPTH


@inlined
def stored_bound(word: int) -> int:
    return word >> 20 & 3


@inlined
def _stored_effort(word: int) -> int:
    return word >> 22 & 4095


@inlined
def _stored_age(word: int) -> int:
    return word >> 34 & AGES - 1


@inlined
def stored_score(word: int, ply: int) -> int:
    return _shift_decided(word >> 48, -ply)


@inlined
def _shift_decided(score: int, plies: int) -> int:
    """The table counts a win's length from its own position, the search from the root."""
    if score > DECIDED:
        return score + plies
    return score - plies if score < -DECIDED else score


@inlined
def store(s: Struct, key: int, ply: int, move: int, depth: int, bound: int, score: int) -> None:
    """The first entry keeps the deepest recent search; the second takes whatever comes."""
    address = bucket_of(s, key)
    check, kept = load_word(address), load_word(address + 8)
    if check ^ kept != key ^ s.salt:
        if _stored_age(kept) == s.age & AGES - 1 and _stored_effort(kept) > depth:
            address += ENTRY_BYTES
        else:
            store_word(address + ENTRY_BYTES, check)
            store_word(address + ENTRY_BYTES + 8, kept)
    word = move | (PROVEN_DEPTH if s.proven else depth) << 8 | bound << 20 | depth << 22
    word |= (s.age & AGES - 1) << 34 | _shift_decided(score, ply) << 48
    store_word(address, key ^ s.salt ^ word)
    store_word(address + 8, word)
