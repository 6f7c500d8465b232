//! From bytes to text.

use std::borrow::Cow;

use super::{fault, line_after};
use crate::Result;

/// How files start that are not text, and what to say about each.
const NOT_TEXT: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "this is a workbook (.xlsx, .ods) or a zip file: save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "this is a workbook (.xls): save the sheet as CSV"),
    (b"\xFF\xFE\0\0", "this is UTF-32: save the file as UTF-8"),
    (b"\0\0\xFE\xFF", "this is UTF-32: save the file as UTF-8"),
];

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark.
pub(super) fn unicode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let Some((_, problem)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(fault(1, problem));
    }
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // With no mark, a first character from Latin-1 shows the byte order.
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
            str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
                fault(line_after(&bytes[..error.valid_up_to()]), "the text is not valid UTF-8")
            })
        }
    }
}

/// The same, but text that does not claim to be Unicode may be in Windows-1252, as Excel saves it.
#[cfg(feature = "csv")]
pub(super) fn unicode_or_windows(bytes: &[u8]) -> Result<Cow<'_, str>> {
    unicode(bytes).or_else(|error| {
        if bytes.contains(&0) || encoding_rs::Encoding::for_bom(bytes).is_some() {
            return Err(error);
        }
        Ok(encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let broken = |text: &str| fault(line_after(text.as_bytes()), "the text is not valid UTF-16");
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(text.into()) } else { Err(broken(&text)) }
}
