"""Parses an XLSX or ODS workbook into a grid for each sheet."""

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from talekeeper.library import values
from talekeeper.library.problems import DeckError
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.file_limits import MAX_SHEETS, refuse
from talekeeper.library.reader.formats.zip_guard import DAMAGED, measured
from talekeeper.library.reader.tables import Grid, Row


def sheets(data: bytes, draft: RawDeck) -> list[Grid]:
    """Those that can be seen, and are not empty."""
    copy, found = measured(data, draft), {}
    try:
        with CalamineWorkbook.from_filelike(copy) as workbook:
            if len(workbook.sheet_names) > MAX_SHEETS:
                refuse(f"It has more than {MAX_SHEETS} sheets. Keep only those with cards.")
            for sheet in workbook.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible or sheet.typ != SheetTypeEnum.WorkSheet:
                    draft.warn(f"Sheet “{sheet.name}”", "It is hidden or a chart, and was not used.")
                    continue
                grid = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                rows = (Row(at, list(map(_text, cells))) for at, cells in enumerate(grid, 1))
                found[sheet.name] = [row for row in rows if any(row.cells)]
    except (DeckError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception, and has no importable class.
        refuse(DAMAGED)
    return [Grid(rows, name, (name,)) for name, rows in found.items() if rows]


def _text(cell: object) -> str:
    return cell.strip() if isinstance(cell, str) else str(values.as_text(cell))
