"""`user_path.py add|remove FOLDER` edits the user's PATH for the installer. NSIS would cut a long one short."""

import ntpath
import sys


def edited(path: str, action: str, folder: str) -> str:
    """Every other entry stays just as it was written."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if _plain(entry) != _plain(folder)]
    if action == "remove":
        return ";".join(others)
    return path if others != entries else ";".join([*entries, folder])


def _plain(entry: str) -> str:
    return ntpath.normcase(entry.strip('"')).rstrip("\\")


def main(action: str, folder: str) -> None:
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        if (new_path := edited(path, action, folder)) != path:
            winreg.SetValueEx(key, "Path", 0, kind, new_path)


if __name__ == "__main__":
    main(*sys.argv[1:])
