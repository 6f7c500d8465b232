//! Which cells are labels and which are payoffs.

use super::CsvOptions;
use super::cell::{Cell, Row};
use super::header::{Header, heads, may_be_index, may_be_labels};
use super::names::is_summary;
use super::options::Question;
use super::outline::Outline;
use super::payoffs::Body;
use super::series::Series;
use crate::Result;
use crate::normal_form::files::fault;

/// The part that each row and column plays.
pub(super) struct Layout<'a> {
    /// The rows above the table.
    pub titles: &'a [Row<'a>],
    pub header: Option<Header<'a>>,
    pub label_column: Option<usize>,
    pub body: Body<'a>,
}

impl<'a> Layout<'a> {
    pub fn find(outline: &Outline<'a>, options: &CsvOptions) -> Result<Self> {
        let header = Header::find(outline, options)?;
        let body = Body { rows: outline.grid, columns: outline.columns.clone() };
        let mut layout = Self { titles: outline.above, header, label_column: None, body };
        match header {
            Some(Header::Numeric(_)) => layout.body.rows = &outline.grid[1..],
            Some(_) => layout.titles = &outline.above[..outline.above.len() - 1],
            None => {}
        }
        if let Some(Header::Above(row)) = header {
            layout.body.columns.start = row.start().min(outline.columns.start);
        }
        if options.row_labels != Some(false) && layout.has_outer_column() {
            layout.body.columns.start += 1;
        }
        if options.row_labels.map_or_else(|| layout.starts_with_labels(), Ok)? {
            layout.label_column = layout.body.columns.next();
        }
        if layout.body.rows.is_empty() || layout.body.columns.is_empty() {
            return Err(fault(outline.grid[0].line, "the table has labels, but no payoffs"));
        }
        outline.check_margins(&layout, options)?;
        layout.leave_out_totals(options)?;
        layout.check_labels(options)?;
        Ok(layout)
    }

    /// Refuses labels which show that the cells are not one table of payoffs, unless the options
    /// vouch for them.
    fn check_labels(&self, options: &CsvOptions) -> Result<()> {
        const TWO_TABLES: &str = "the labels start again here, as if for a second table: put both \
                                  players' payoffs in one table, as pairs such as `(3, 1)`";
        let Body { rows, columns } = &self.body;
        if let Some(column) = self.label_column.filter(|_| options.row_labels.is_none())
            && Series::down(rows, column).starts_again()
        {
            return Err(rows[rows.len() / 2].fault(column, TWO_TABLES));
        }
        let is_vouched_for = options.column_labels.is_some() || options.pairs == Some(false);
        let Some(header) = self.header.filter(|_| !is_vouched_for) else { return Ok(()) };
        let top = Series::new(columns.clone().map(|column| header.cell(column)));
        let (index, problem) = if let Some(blank) = top.position(Cell::is_empty) {
            let problem = "the column has payoffs, but no label: give it one, or set \
                           CsvOptions::column_labels to leave it blank";
            (blank, problem)
        } else if top.starts_again() {
            (top.len() / 2, TWO_TABLES)
        } else if self.lists_profiles() && !top.any(|cell| cell.quoted) {
            let problem = "this seems to be a list with a row for each pair of strategies: make it \
                           a table, or set CsvOptions::column_labels if it is one";
            (0, problem)
        } else {
            return Ok(());
        };
        let (row, column) = header.over(columns.start + index);
        Err(row.fault(column, problem))
    }

    /// Whether each row is two numbered strategies, and then one payoff or two.
    fn lists_profiles(&self) -> bool {
        let Body { rows, columns } = &self.body;
        let [outer, inner] = [0, 1].map(|step| Series::down(rows, columns.start + step));
        (3..=4).contains(&columns.len()) && outer.is_loop_around(&inner)
    }

    /// Whether the labels are in the second column, after a row number or a player's name.
    fn has_outer_column(&self) -> bool {
        let Body { rows, columns } = &self.body;
        let [outer, inner] = [0, 1].map(|step| Series::down(rows, columns.start + step));
        let filled = rows.iter().filter(|row| !row.cell(columns.start).is_empty()).count();
        rows.len() > 1
            && !inner.any(|cell| !cell.is_text())
            && (outer.counts() || filled <= 1 && !outer.any(Cell::is_payoff))
    }

    /// Whether the body's first column is labels.
    fn starts_with_labels(&self) -> Result<bool> {
        let Body { rows, columns } = &self.body;
        let (left, others) = (columns.start, columns.start + 1..columns.end);
        let side = Series::down(rows, left);
        if others.is_empty() || side.is_words() {
            return Ok(!others.is_empty());
        }
        let ask = |index: usize| Err(rows[index].ask(left, Question::RowLabels));
        let word = side.position(Cell::is_text);
        if let Some(blank) = side.position(Cell::is_empty) {
            return if word.is_none() && side.any(Cell::is_payoff) {
                Ok(false)
            } else {
                ask(blank)
            };
        }
        let Some(header) = self.header else {
            let index = may_be_index(&side, others.len()).then_some(0);
            return word.or(index).map_or(Ok(false), ask);
        };
        let corner = header.cell(left);
        let top = Series::new(others.clone().map(|column| header.cell(column)));
        let has_heading = heads(corner, &top) || corner.is_text() && !top.any(Cell::is_text);
        match (header, word) {
            (Header::OneShort(_), Some(_)) => Ok(true),
            (Header::OneShort(row), _) if side.counts() && !may_be_title(row, rows) => Ok(true),
            (Header::OneShort(_), _) => ask(0),
            _ if corner.is_empty()
                || has_heading && (side.is_ordered() || side.is_same_as(&top)) =>
            {
                Ok(true)
            }
            (_, Some(word)) => ask(word),
            _ if has_heading || may_be_labels(&side, others.len()) => ask(0),
            _ => Ok(false),
        }
    }

    fn leave_out_totals(&mut self, options: &CsvOptions) -> Result<()> {
        let leaves_out = |(row, column): (&Row<'_>, usize), count: usize| {
            if !is_summary(&row.cell(column).text, count) {
                return Ok(false);
            }
            options.totals.ok_or_else(|| row.ask(column, Question::Totals))
        };
        let Body { rows, columns } = &mut self.body;
        while let (Some(column), [others @ .., last]) = (self.label_column, *rows)
            && leaves_out((last, column), rows.len())?
        {
            *rows = others;
        }
        while let Some(header) = self.header
            && leaves_out(header.over(columns.end - 1), columns.len())?
        {
            columns.end -= 1;
        }
        Ok(())
    }
}

/// Whether words such as `payoff matrix` may stand by chance over two rows that start with 1 and 2.
fn may_be_title(header: &Row<'_>, rows: &[Row<'_>]) -> bool {
    let is_plain_word = |cell: &Cell<'_>| {
        !cell.quoted && cell.text.len() > 3 && cell.text.starts_with(char::is_lowercase)
    };
    rows.len() < 3 && header.filled().any(is_plain_word)
}
