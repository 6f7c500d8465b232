//! Text between double quotes.

/// The text that `written` stands for. A backslash that escapes nothing is itself.
pub(super) fn unescape(written: &str) -> String {
    let mut text = String::with_capacity(written.len());
    let mut rest = written;
    while let Some((plain, after)) = rest.split_once('\\') {
        let (meant, after) = escaped(after).unwrap_or(('\\', after));
        text.push_str(plain);
        text.push(meant);
        rest = after;
    }
    text + rest
}

/// The character that an escape stands for, and the text after it, given the text after a backslash.
fn escaped(text: &str) -> Option<(char, &str)> {
    let first = text.chars().next()?;
    matches!(first, '"' | '\\').then(|| (first, &text[1..]))
}
