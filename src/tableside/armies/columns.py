"""A spreadsheet's header. Letters collide between languages, so it is read as a whole."""

import re
import unicodedata
from collections.abc import Sequence

NEEDED = ("name", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
DETAIL, UNIT_DETAIL = "detail: ", "unit detail: "
BLANK = "(none)"
"""A detail that is there but empty, as opposed to a cell that is left blank."""

_COLUMNS = (*NEEDED, "M", "Sv", "Inv", "unit", "count", "points", "weapons", "traits")
_LANGUAGES = (
    "name/model/modelname ws/weaponskill bs/ballisticskill s/strength t/toughness w/wounds "
    "i/initiative a/attacks ld/leadership m/move/movement sv/save inv/invulnerable "
    "unit/squad/unitname count/qty/quantity/number/amount/models "
    "points/pts/cost/ptsmodel/pointspermodel/pointseach weapons/weapon traits/trait",
    "nome/modello ac ab fo/f r fe i a d m ts/ta ti "
    "unita/squadra numero/quantita/qta punti/pti/costo armi/arma tratti/regole",
    "name/modell kg bf s w lp i a mw b rw ret "
    "einheit/trupp anzahl/anz punkte/pkt/kosten waffen/waffe eigenschaften/merkmale/sonderregeln",
    "nom/figurine cc ct f e pv i a cd m svg invu "
    "unite/escouade nombre/nb/quantite/qte/effectif points/cout armes/arme traits/regles",
    "nombre/miniatura ha hp f r h i a l m s si "
    "unidad/escuadra cantidad/cant/numero puntos/ptos/coste armas/arma rasgos/reglas",
)
_SPELLINGS = [
    {
        word: column
        for column, words in zip(_COLUMNS, language.split(), strict=True)
        for word in words.split("/")
    }
    for language in _LANGUAGES
]
# What an export adds, so that all of an army reads back.
_OURS = ("list", "unit number", "unit points", "unit traits", "army", "army traits")
_IN_ANY_LANGUAGE = _SPELLINGS[0] | {column.replace(" ", ""): column for column in _OURS}
_FOREIGN = {word: c for words in _SPELLINGS for word, c in words.items() if len(word) > 3}


def columns_of(header: Sequence[str]) -> list[str]:
    """What each cell heads, or an empty string."""
    words = [_plain(cell) for cell in header]
    language = max(_SPELLINGS, key=lambda known: len({known.get(w) for w in words} & {*NEEDED}))
    own = {language.get(word) for word in words}
    others = {w: c for w, c in (_FOREIGN | _IN_ANY_LANGUAGE).items() if c not in own}
    return [
        language.get(word) or others.get(word) or _detail(cell)
        for word, cell in zip(words, header, strict=True)
    ]


def _plain(cell: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", cell[:40]).casefold())


def _detail(cell: str) -> str:
    kind, _, heading = cell.partition(":")
    prefix = f"{kind.strip().casefold()}: "
    return prefix + heading.strip() if prefix in (DETAIL, UNIT_DETAIL) and heading.strip() else ""
