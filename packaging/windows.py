"""The installer and the portable zip for Windows. Both are built on Linux."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

import icons
import runtime
from common import DIST, HERE, VERSION, files_in, libraries_not_bundled, refuse_if_larger, require, run

_FILES = HERE / "windows-files"
_MINGW = "x86_64-w64-mingw32"
_TARGET = runtime.Target("win-64", "x86_64-pc-windows-msvc")
_PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|authz|bcrypt|bcryptprimitives|cabinet|combase|comctl32|comdlg32|crypt32|d3d9|d3d11|d3d12"
    r"|dwmapi|dwrite|dxgi|gdi32|imm32|iphlpapi|kernel32|mpr|msi|msvcrt|netapi32|ntdll|ole32|oleaut32|pdh|powrprof|propsys"
    r"|psapi|rpcrt4|setupapi|shell32|shlwapi|uiautomationcore|user32|userenv|usp10|uxtheme"
    r"|version|winmm|ws2_32|wtsapi32)\.dll",
    re.IGNORECASE,
)


def build(work: Path, quick: bool) -> list[Path]:
    require({"makensis": "apt install nsis", f"{_MINGW}-gcc": "apt install gcc-mingw-w64-x86-64"} | runtime.MICROMAMBA)
    stage = work / "Scratch Judge"
    licences = runtime.assemble(stage / "runtime", _TARGET, work)
    (stage / "Licences.txt").write_text(licences, encoding="utf-8-sig", newline="\r\n")
    (work / "icon.ico").write_bytes(icons.ico())
    _build_launchers(stage, work)
    _refuse_missing_libraries(stage)
    print("Compressing", flush=True)
    return [_portable_zip(stage, quick), _installer(stage, work, quick)]


def _build_launchers(stage: Path, work: Path) -> None:
    numbers = ",".join([*re.findall(r"\d+", VERSION), "0", "0", "0"][:4])
    (work / "version.h").write_text(f'#define VERSION "{VERSION}"\n#define VERSION_NUMBERS {numbers}\n')
    run(f"{_MINGW}-windres", "-I", work, "-I", _FILES, _FILES / "launcher.rc", work / "resources.o")
    (stage / "bin").mkdir()
    for name, options in {
        "Scratch Judge.exe": ["-mwindows", "-DWINDOWED", '-DRUNTIME=L"runtime"'],
        "bin/scratch-judge.exe": ["-mwindows", "-DWINDOWED", r'-DRUNTIME=L"..\\runtime"'],
        "bin/scj.exe": [r'-DRUNTIME=L"..\\runtime"'],
    }.items():
        library = f'-DPYTHON_DLL=L"python{runtime.PYTHON_SERIES.replace(".", "")}.dll"'
        flags = ["-Os", "-s", "-Wall", "-Werror", "-municode", "-Wl,--stack,4000000", library, *options]
        run(f"{_MINGW}-gcc", *flags, _FILES / "launcher.c", work / "resources.o", "-o", stage / name)


def _refuse_missing_libraries(stage: Path) -> None:
    """Wine has libraries of its own, such as Visual C++'s, so a check there would not notice."""
    binaries = [path for path in files_in(stage) if path.suffix in (".exe", ".dll", ".pyd")]
    needed = libraries_not_bundled(binaries, stage, f"{_MINGW}-objdump")
    if missing := sorted(name for name in needed if not _PART_OF_WINDOWS.fullmatch(name)):
        sys.exit(f"Neither bundled nor known to be part of Windows: {', '.join(missing)}")


def _portable_zip(stage: Path, quick: bool) -> Path:
    package = DIST / f"Scratch-Judge-{VERSION}-portable.zip"
    level = 1 if quick else 9
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False) as archive:
        for path in files_in(stage):
            archive.write(path, path.relative_to(stage.parent))
    return package


def _installer(stage: Path, work: Path, quick: bool) -> Path:
    package = DIST / f"Scratch-Judge-{VERSION}-Setup.exe"
    shutil.copy(_FILES / "user_path.py", stage / "runtime")
    icons.save_installer_picture(work / "side.bmp")
    (work / "remove-files.nsh").write_text(removal_script(stage), encoding="utf-8")
    size = sum(path.stat().st_size for path in files_in(stage)) // 1024
    names = {"VERSION": VERSION, "STAGE": stage, "WORK": work, "OUTPUT": package, "KILOBYTES": size}
    names |= {"COMPRESSOR": "zlib" if quick else "lzma", "PYTHON_SERIES": runtime.PYTHON_SERIES.replace(".", "")}
    defines = [f"-D{name}={value}" for name, value in names.items()]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, _FILES / "installer.nsi", LC_ALL="C.UTF-8")
    if not quick:
        refuse_if_larger(package, 50)
    return package


def removal_script(stage: Path) -> str:
    """Names every file, and removes a folder only once it is empty, so that a teacher's own files stay."""
    lines = []
    for path in sorted(stage.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(stage).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
