"""Runs epubcheck on an EPUB of awkward stories. From the checkout: python -m scripts.check_epub"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from talekeeper.manuscript.export import export
from tests.manuscript.stories import Recording, campaign, hostile, many_scripts


def main() -> int:
    if not (found := shutil.which("epubcheck")):
        sys.exit("epubcheck is not on PATH. On Debian or Ubuntu: apt-get install epubcheck")
    program = Path(found).resolve()
    # Debian's is a link to the jar, which only runs by itself where the kernel is set up for that.
    command = ["java", "-jar", str(program)] if program.suffix == ".jar" else [str(program)]
    won, long, empty = Recording().start("Bring Kettle Home").finish(), Recording(), Recording()
    for _ in range(40):
        long.write("word " * 800)
    parts = [*campaign(), hostile(), many_scripts(), won.part(), long.part(), empty.part()]
    with TemporaryDirectory() as folder:
        book = Path(folder, "book.epub")
        book.write_bytes(export(parts, "epub", mechanics=True)[0].data)
        return subprocess.run([*command, "--failonwarnings", str(book)]).returncode


if __name__ == "__main__":
    sys.exit(main())
