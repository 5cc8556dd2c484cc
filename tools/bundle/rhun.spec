# PyInstaller's plan for one folder that holds both programs. It reads the work folder that program.py fills.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from rhun_desktop import __version__
from tools.bundle import FOLDER, HERE, NOTICES, contents, notices

work = Path(DISTPATH).parent
found = Analysis(
    [str(HERE / "entry.py")],
    datas=collect_data_files("rhun_resources") + collect_data_files("rhun_seeds"),
    excludes=list(contents.UNUSED_MODULES),
    noarchive=True,  # or each of the two programs carries its own copy of every module
    # As plain files, so that a user can replace all of PySide, which the LGPL asks.
    module_collection_mode={"PySide6": "py", "shiboken6": "py"},
)
binaries = [each for each in found.binaries if contents.wanted(*each[:2])]
data = [each for each in found.datas if contents.wanted(*each[:2])]
data += [(f"rhun_resources/fonts/{font.name}", str(font), "DATA") for font in work.glob("fonts/*.ttf")]

names = [name for name, _, _ in (*found.pure, *binaries, *data)]
text = notices.compose(names, [name for name, _, _ in binaries], work)
(work / NOTICES).write_text(text, encoding="utf-8")
data.append((f"rhun_resources/{NOTICES}", str(work / NOTICES), "DATA"))

options = {"exclude_binaries": True, "upx": False}
if sys.platform == "win32":
    from tools.bundle.windows import version_resource

    options |= {"icon": str(work / "rhun.ico"), "version": version_resource()}
archive = PYZ(found.pure)
folder = COLLECT(
    EXE(archive, found.scripts, name="rhun", console=True, **options),
    EXE(archive, found.scripts, name="rhun-desktop", console=False, **options),
    binaries,
    data,
    name=FOLDER,
    upx=False,
)
if sys.platform == "darwin":
    from tools.bundle.macos import oldest_system

    # Qt's and Python's. PySide's own libraries record the macOS that built them, and not what they need.
    frameworks = [source for name, source, kind in binaries if kind == "BINARY" and ".framework/" in name]
    BUNDLE(
        folder,
        name="Rhun Desktop.app",
        icon=str(work / "rhun.icns"),
        bundle_identifier="app.rhun.desktop",
        version=__version__,
        info_plist={
            "CFBundleExecutable": "rhun-desktop",
            "CFBundleVersion": __version__,
            "LSMinimumSystemVersion": oldest_system(frameworks),
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Rhun table",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",  # offered under Open With, never the default
                    "LSItemContentTypes": ["public.json"],
                }
            ],
        },
    )
