"""Takes outside paths and the user's name out of text, since a recording may be shared."""

from __future__ import annotations

import os
import re
from pathlib import Path

# A path from a drive, a share, the root, a home or a parent folder. Its last name has spaces only if a quote ends it.
OUTSIDE_PATH = re.compile(
    r"""(?<![\w.)\]}<:/\\])(?:[A-Za-z]:[\\/]|\\\\(?=\\*\w+\\)|/(?=[\w.])|~[\\/]|\.\.[\\/])"""
    r"""(?:[^'"\n]*[\\/])?(?P<name>[^'"\n]*(?=['"])|[^\s'"]*)"""
)
STRING_OR_COMMENT = re.compile(r"""('''|\"\"\")[\s\S]*?\1|(['"])(?:\\.|(?!\2)[^\\\n])*\2|#.*""")


class Redactor:
    """Redacts all of a message, and only the strings and comments of code."""

    def __init__(self, game_folder: Path) -> None:
        home = os.path.expanduser("~")
        names = {re.split(r"[\\/]", home)[-1], *(os.environ.get(key, "") for key in ("USER", "USERNAME", "LOGNAME"))}
        users = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True) if len(name) > 1)
        self.game_folder, self.home = folder_pattern(str(game_folder)), folder_pattern(home)
        self.user = re.compile(rf"(?<![^\W_])(?:{users or '(?!)'})(?![^\W_])", re.IGNORECASE)

    def message(self, text: str) -> str:
        text = self.home.sub("~", self.game_folder.sub(".", text))
        return self.user.sub("...", OUTSIDE_PATH.sub(file_name_alone, text))

    def code(self, text: str) -> str:
        return STRING_OR_COMMENT.sub(lambda found: self.message(found[0]), text)


def folder_pattern(folder: str) -> re.Pattern[str]:
    """Matches the folder with either slash, and with the doubled backslashes of a quoted Windows path."""
    names = re.split(r"[\\/]", folder.rstrip("\\/"))
    pattern = r"[\\/]+".join(map(re.escape, names)) if len(names) > 1 else "(?!)"
    return re.compile(rf"(?<![\w.]){pattern}(?![\w.-])", re.IGNORECASE)


def file_name_alone(path: re.Match[str]) -> str:
    """A folder may be called after a person, so only a name with an extension stays."""
    return f".../{path['name']}" if re.search(r"\.\w{1,4}$", path["name"]) else "..."
