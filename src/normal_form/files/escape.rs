//! Backslash escapes: Gambit's `\"` and `\\`, and `\u{20}` for what a format cannot hold.

/// `text`, with each character that `is_unfit` as `\u{…}`. It gets what comes before and after.
pub(super) fn escape(text: &str, is_unfit: impl Fn(&str, char, &str) -> bool) -> String {
    let mut written = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match is_unfit(&text[..at], character, &text[at + character.len_utf8()..]) {
            true => written.extend(character.escape_unicode()),
            false => written.push(character),
        }
    }
    written
}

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

/// Given the text after a backslash, the character that it escapes and the text after that.
pub(super) fn escaped(text: &str) -> Option<(char, &str)> {
    if let Some(first @ ('"' | '\\')) = text.chars().next() {
        return Some((first, &text[1..]));
    }
    let inside = text.strip_prefix("u{")?;
    let (code, rest) = inside.split_at(inside.bytes().take_while(u8::is_ascii_hexdigit).count());
    let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
    Some((character, rest.strip_prefix('}')?))
}
