//! The ways in which people and spreadsheets write numbers.

use std::borrow::Cow;

use crate::normal_form::files::budget::Budget;
use crate::{Rational, Result};

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
const NO_BREAK_SPACE: char = '\u{a0}';

/// One way to read every cell of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Notation {
    pub pairs: bool,
    pub decimal_comma: bool,
}

impl Notation {
    pub const ALL: [Self; 4] = [
        Self { pairs: false, decimal_comma: false },
        Self { pairs: false, decimal_comma: true },
        Self { pairs: true, decimal_comma: false },
        Self { pairs: true, decimal_comma: true },
    ];

    /// The number in a cell, and the second if cells are pairs.
    pub fn numerals(self, cell: &str) -> Option<(Numeral, Option<Numeral>)> {
        let cell = typed_plainly(cell);
        match self.pairs {
            true => self.pair(cell.trim()).map(|[first, second]| (first, Some(second))),
            false => self.number(cell.trim()).map(|number| (number, None)),
        }
    }

    /// `(3, 1)`, `[3, 1]`, `3; 1`, `3 | 1` or `3 1`.
    fn pair(self, text: &str) -> Option<[Numeral; 2]> {
        let listed = || between(text, '[', ']').filter(|list| list.contains(','));
        let bracketed = between(text, '(', ')').or_else(listed);
        let text = bracketed.unwrap_or(text);
        let is_divider = |divider: &&str| *divider != "," || !self.decimal_comma;
        let mut dividers = [";", "|", ", ", ",", " "].into_iter().filter(is_divider);
        let (first, second) = dividers.find_map(|divider| text.split_once(divider))?;
        // Nobody writes these as pairs: `-0,5`, `1,05`, `12,5%`.
        let padded = second.starts_with('0') && is_digits(second) && second.len() > 1;
        let one_percent = second.ends_with('%') && !first.trim_end().ends_with('%');
        if (first == "-0" || padded || one_percent)
            && !text.contains(", ")
            && !text.contains([';', '|'])
        {
            return None;
        }
        Some([self.number(first.trim())?, self.number(second.trim())?])
    }

    /// A magnitude with a sign, a currency or a percent sign. `(3)` and `3-` are −3.
    fn number(self, text: &str) -> Option<Numeral> {
        let text = text.trim_matches(CURRENCIES).trim();
        let minus = (between(text, '(', ')'))
            .or_else(|| text.strip_prefix('-'))
            .or_else(|| text.strip_suffix('-'));
        let unsigned = minus.or_else(|| text.strip_prefix('+')).unwrap_or(text);
        let unsigned = unsigned.trim_matches(CURRENCIES).trim();
        let hundredths = unsigned.strip_suffix('%').map(str::trim_end);
        let (whole, rest) = self.magnitude(hundredths.unwrap_or(unsigned))?;
        Some(Numeral { negative: minus.is_some(), percent: hundredths.is_some(), whole, rest })
    }

    /// The whole part of a mixed fraction, such as `1 1/2`, and the rest, as `Rational` reads them.
    fn magnitude(self, text: &str) -> Option<(Option<String>, String)> {
        if let Some((before, denom)) = text.split_once('/') {
            let (whole, numer) = before.trim_end().split_once(' ').unzip();
            let (numer, denom) = (numer.unwrap_or(before).trim(), denom.trim());
            let sound = whole.is_none_or(is_digits) && is_digits(numer) && is_digits(denom);
            return sound.then(|| (whole.map(str::to_owned), format!("{numer}/{denom}")));
        }
        let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
        let power = exponent.get(1..).map(|power| power.strip_prefix(['+', '-']).unwrap_or(power));
        let mark = if self.decimal_comma { ',' } else { '.' };
        let (whole, decimals) = mantissa.split_once(mark).unzip();
        let mut plain = match (whole.unwrap_or(mantissa), decimals) {
            // `.5` and `5.` are numbers, but `,5` and `5,` are pieces of a row.
            ("", Some(decimals)) if mark == '.' && is_digits(decimals) => String::new(),
            (whole, Some("")) if mark == '.' => self.without_thousands_marks(whole)?,
            (whole, _) if decimals.is_none_or(is_digits) => self.without_thousands_marks(whole)?,
            _ => return None,
        };
        plain.extend(decimals.into_iter().flat_map(|decimals| [".", decimals]));
        power.is_none_or(is_digits).then(|| (None, plain + exponent))
    }

    fn without_thousands_marks(self, text: &str) -> Option<String> {
        let Some(mark) = text.chars().find(|character| !character.is_ascii_digit()) else {
            return (!text.is_empty()).then(|| text.to_owned());
        };
        let marks = [if self.decimal_comma { '.' } else { ',' }, ' ', NO_BREAK_SPACE, '\''];
        let (first, rest) = text.split_once(mark)?;
        let sound = marks.contains(&mark)
            && (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
        sound.then(|| text.replace(mark, ""))
    }
}

/// A number whose form is sound. Its value is worked out only when it is needed.
pub(super) struct Numeral {
    negative: bool,
    percent: bool,
    whole: Option<String>,
    rest: String,
}

impl Numeral {
    pub fn value(&self, budget: &Budget) -> Result<Rational> {
        let parse = |text: &str| budget.check_numeral(text).and_then(|()| text.parse::<Rational>());
        let mut value = parse(&self.rest)?;
        if let Some(whole) = &self.whole {
            value += parse(whole)?;
        }
        let value = if self.percent { value / 100 } else { value };
        Ok(if self.negative { -value } else { value })
    }
}

/// The whole numbers in `3/1` or `(3/1)`, which is a fraction or a pair.
pub(super) fn slashed(text: &str) -> Option<(i64, i64)> {
    let (first, second) = between(text, '(', ')').unwrap_or(text).split_once('/')?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close).map(str::trim)
}

/// Replaces typographic and full-width characters by plain ones, and drops invisible ones.
fn typed_plainly(text: &str) -> Cow<'_, str> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let plain = |character| match character {
        '\u{2010}'..='\u{2014}' | '−' => Some('-'),
        '’' => Some('\''),
        '⁄' => Some('/'),
        '\u{2009}' | '\u{202f}' => Some(NO_BREAK_SPACE),
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => None,
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET),
        _ => Some(character),
    };
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain).collect() }
}
