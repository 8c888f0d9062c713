"""Reads XLSX and ODS workbooks, sheet by sheet."""

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from talekeeper.library import values
from talekeeper.library.problems import DeckError
from talekeeper.library.raw_deck import RawDeck
from talekeeper.library.reader.file_limits import MAX_SHEETS, refuse
from talekeeper.library.reader.kinds import Kind, read_kind
from talekeeper.library.reader.lists import numbered_column, read_column
from talekeeper.library.reader.table_rows import NO_HEADER, Row, find_header, read_table, story_sheet
from talekeeper.library.reader.zip_guard import DAMAGED, measured


def read_workbook(data: bytes, draft: RawDeck) -> str:
    """Returns the title, if there is one."""
    sheets = _sheets(data, draft)
    headers = {name: find_header(rows) for name, rows in sheets.items()}
    tables = {name: header[0] for name, header in headers.items() if header and not _one_column(sheets[name])}
    if any(header and header[1] > 1 for header in headers.values()):
        # Beside real tables, one telling word is more likely a sheet of notes.
        tables = {
            name: at
            for name, at in tables.items()
            if (headers[name] or (0, 0))[1] > 1 or story_sheet(name, sheets[name][at].cells)
        }
    titles = []
    for number, (name, rows) in enumerate(sheets.items()):
        listing = read_kind(name) == Kind(kind="prompt") or (number == 0 and not tables)
        if (listing or len(sheets) == 1) and (column := numbered_column(rows)):
            titles.append(read_column(column, draft, f"Sheet “{name}”, row"))
        elif name in tables:
            titles.append(read_table(rows, tables[name], draft, name))
        elif _one_column(rows) and (headers[name] or listing):
            titles.append(read_column(rows, draft, f"Sheet “{name}”, row"))
        elif len(sheets) == 1:
            refuse(NO_HEADER, f"Sheet “{name}”")
        else:
            draft.warn(f"Sheet “{name}”", f"It was not used. {NO_HEADER}")
    return next(filter(None, titles), "")


def _sheets(data: bytes, draft: RawDeck) -> dict[str, list[Row]]:
    """The filled rows of the sheets that can be seen."""
    copy, sheets = measured(data, draft), {}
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
                sheets[sheet.name] = [row for row in rows if any(row.cells)]
    except (DeckError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception, and has no importable class.
        refuse(DAMAGED)
    return {name: rows for name, rows in sheets.items() if rows}


def _text(cell: object) -> str:
    return cell.strip() if isinstance(cell, str) else str(values.as_text(cell))


def _one_column(rows: list[Row]) -> bool:
    return len({at for row in rows for at, cell in enumerate(row.cells) if cell}) == 1
