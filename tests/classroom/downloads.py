"""Makes downloads of hand-ins from lists of paths."""

from tests.project.old_files import zipped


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
