//! Tables of numbers as people and spreadsheets save them.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord, Trim};
use farpoint::harness::Error;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Lines that may stand above the header.
const PREAMBLE: usize = 100;

/// What a spreadsheet calls a row that sums the rest.
const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];

/// The wanted columns of a table. Its errors have spans in the table's text.
pub struct Table<'a, const N: usize> {
    text: &'a str,
    names: [&'static str; N],
    header: Header<N>,
}

struct Header<const N: usize> {
    start: usize,
    separator: u8,
    /// Where each wanted column is, and how many cells the header has.
    columns: [Option<usize>; N],
    width: usize,
}

/// One row's cells, in the order that the columns were asked for.
pub struct Row<'a, const N: usize> {
    table: &'a Table<'a, N>,
    record: &'a StringRecord,
    pub span: Range<usize>,
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes())
}

/// Whether a header's cell is this name, in any letter case and with any unit in brackets.
fn is_named(cell: &str, name: &str) -> bool {
    let bare = cell.split(['(', '[']).next().unwrap_or(cell);
    bare.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).eq(name.chars())
}

/// The line of `text` that holds the byte at `start`, or the next that is not empty.
fn line_at(text: &str, start: usize) -> Range<usize> {
    let start = text.len() - text[start..].trim_start_matches('\n').len();
    start..text[start..].find('\n').map_or(text.len(), |length| start + length)
}

impl<'a, const N: usize> Table<'a, N> {
    /// Finds the header, which is the first line with the most of `names`, and its separator.
    pub fn new(text: &'a str, names: [&'static str; N]) -> Result<Self, Error> {
        let starts = text
            .split_inclusive('\n')
            .scan(0, |at, line| Some(std::mem::replace(at, *at + line.len())));
        let cells = |start, separator| {
            reader(&text[line_at(text, start)], separator).into_records().next()?.ok()
        };
        let candidates =
            starts.take(PREAMBLE).flat_map(|start| SEPARATORS.map(|separator| (start, separator)));
        let headers = candidates.filter_map(|(start, separator)| {
            let cells = cells(start, separator)?;
            let columns = names.map(|name| cells.iter().position(|cell| is_named(cell, name)));
            Some((
                Header {
                    start: line_at(text, start).start,
                    separator,
                    columns,
                    width: cells.len(),
                },
                cells,
            ))
        });
        let best = headers
            .min_by_key(|(header, _)| header.columns.iter().filter(|at| at.is_none()).count());

        let help = format!("the header must name the columns {}", names.join(", "));
        let (header, cells) =
            best.ok_or_else(|| Error::new("the file is empty").with_help(&help))?;
        let at_header = |message: String| Error::new(message).at(line_at(text, header.start));
        let missing: Vec<_> = names
            .iter()
            .zip(header.columns)
            .filter(|(_, at)| at.is_none())
            .map(|(name, _)| *name)
            .collect();
        if !missing.is_empty() {
            return Err(
                at_header(format!("no column is called {}", missing.join(", "))).with_help(help)
            );
        }
        for name in names {
            let mut matches = cells.iter().filter(|cell| is_named(cell, name));
            let unit =
                matches.next().and_then(|cell| cell.split_once(['(', '['])).map(|(_, unit)| unit);
            if matches.next().is_some() {
                return Err(at_header(format!("two columns are called {name}")));
            }
            if unit.is_some_and(|unit| !is_si(unit)) {
                return Err(at_header(format!("{name} is not in SI units"))
                    .with_help("use metres and seconds"));
            }
        }
        Ok(Self { text, names, header })
    }

    /// Visits each row below the header, but for blank ones, comments, a first row of units and
    /// repeats of the header.
    pub fn for_each(
        &self,
        mut visit: impl FnMut(Row<'_, N>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Header { start, separator, width, .. } = self.header;
        let (mut reader, mut record) =
            (reader(&self.text[start..], separator), StringRecord::new());
        reader.read_record(&mut record).map_err(Error::new)?;
        let mut may_be_units = true;
        while reader.read_record(&mut record).map_err(Error::new)? {
            let span =
                line_at(self.text, start + record.position().map_or(0, |at| at.byte() as usize));
            let filled = record
                .iter()
                .enumerate()
                .filter(|(_, cell)| !cell.is_empty())
                .last()
                .map_or(0, |(at, _)| at + 1);
            let row = Row { table: self, record: &record, span: span.clone() };
            let is_comment =
                filled == 1 && (record[0].starts_with('#') || record[0].starts_with("```"));
            let is_units =
                core::mem::take(&mut may_be_units) && (1..N).all(|n| is_si_unit(row.text(n)));
            if filled == 0
                || is_comment
                || is_units
                || (0..N).all(|n| is_named(row.text(n), self.names[n]))
            {
                continue;
            }
            if filled > width {
                let error =
                    Error::new(format!("the row has {filled} cells, and the header has {width}"));
                return Err(error
                    .with_help("put quotes round a cell that holds the separator")
                    .at(span));
            }
            let label = row.text(0).trim_end_matches(':');
            if TOTALS.iter().any(|word| label.eq_ignore_ascii_case(word)) {
                let help = format!("delete the row, or give it another {}", self.names[0]);
                return Err(Error::new("the row looks like a total of the others")
                    .with_help(help)
                    .at(span));
            }
            visit(row)?;
        }
        Ok(())
    }
}

/// Whether a unit is made of metres and seconds alone.
fn is_si(unit: &str) -> bool {
    let mut symbols =
        unit.split(|c: char| !c.is_ascii_alphabetic()).filter(|symbol| !symbol.is_empty());
    symbols.all(|symbol| ["m", "s", "sec", "si"].contains(&symbol.to_lowercase().as_str()))
}

/// Whether a cell is such a unit, and no number.
fn is_si_unit(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
        && !cell.starts_with(|c: char| c.is_ascii_digit())
        && is_si(cell)
}

impl<const N: usize> Row<'_, N> {
    pub fn text(&self, column: usize) -> &str {
        self.table.header.columns[column].and_then(|at| self.record.get(at)).unwrap_or_default()
    }

    /// A finite number. Its decimal mark may be a comma, where that cannot be a thousands separator.
    pub fn number(&self, column: usize) -> Result<f64, Error> {
        let (name, cell) = (self.table.names[column], self.text(column));
        let parsed = cell.parse().ok().or_else(|| self.local_number(cell));
        parsed.filter(|number: &f64| number.is_finite()).ok_or_else(|| {
            let line = &self.table.text[self.span.clone()];
            let place = line.find(cell).filter(|_| !cell.is_empty()).map(|at| self.span.start + at);
            match cell {
                "" => Error::new(format!("{name} is empty")),
                _ => Error::new(format!(
                    "{name} must be a finite number, not {:?}",
                    &cell[..cell.floor_char_boundary(40)]
                ))
                .with_help("write it like -1234.5 or 6.378e6, with no unit or thousands separator"),
            }
            .at(place.map_or(self.span.clone(), |at| at..at + cell.len()))
        })
    }

    fn local_number(&self, cell: &str) -> Option<f64> {
        let plain = cell.replace('−', "-").replace(['D', 'd'], "e");
        let Some((whole, rest)) = plain.split_once(',') else { return plain.parse().ok() };
        // `7,000` may be seven or seven thousand. A semicolon between cells says that it is seven.
        let digits = whole.trim_start_matches(['-', '+']);
        let may_be_thousands = rest.len() == 3
            && (1..=3).contains(&digits.len())
            && digits != "0"
            && !rest.contains(['e', 'E']);
        (self.table.header.separator == b';' || !may_be_thousands)
            .then(|| format!("{whole}.{rest}").parse().ok())?
    }
}
