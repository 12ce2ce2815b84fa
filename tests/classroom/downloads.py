"""Makes downloads of hand-ins from lists of paths."""

import io
import zipfile


def zipped(files):
    """`files` maps a name or a ZipInfo to its content."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def write_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (path / name).mkdir(exist_ok=True)
        else:
            (path / name).write_bytes(data)
    return path


PROJECT = zipped({"project.json": '{"targets": []}'})
WORD = zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<document/>"})
