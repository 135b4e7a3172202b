"""The players' own weapons in a game's forms. The rules read no files, so they get whole lines."""

from pathlib import Path

from tableside.storage.armoury import Armoury
from tableside.storage.errors import SaveError
from tableside.tui.questions.form import FormEditor

ARMOURY = "armoury"


def offer_own_weapons(editor: FormEditor, saves: Path) -> None:
    """They complete as they are typed, and a name alone is enough."""
    try:
        own = Armoury(saves).own
    except SaveError:
        # This runs while drawing. The armoury's own screen tells what is wrong with its file.
        return
    lines = {name.casefold(): f"{name}: {figures}" for name, figures in own.items()}
    complete, submit, fields = editor.complete, editor.submit, editor.question.fields

    def words(vocabulary: str, typed: str) -> list[str]:
        theirs = complete(vocabulary, typed)
        if vocabulary != ARMOURY:
            return list(theirs)
        return [*lines.values(), *(name for name in theirs if name.casefold() not in lines)]

    def spelled_out(values: tuple[str, ...] | None) -> None:
        submit(
            tuple(
                lines.get(value.strip().casefold(), value) if field.words == ARMOURY else value
                for field, value in zip(fields, values or editor.values, strict=True)
            )
        )

    editor.complete, editor.submit = words, spelled_out
