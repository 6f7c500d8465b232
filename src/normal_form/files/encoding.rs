//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{fault, line_after};
use crate::Result;

/// How files start that are not text, and what to say about each.
const NOT_TEXT: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "this is a workbook (.xlsx, .ods) or a zip file: save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "this is a workbook (.xls): save the sheet as CSV"),
    (b"\xFF\xFE\0\0", "this is UTF-32: save the file as UTF-8"),
    (b"\0\0\xFE\xFF", "this is UTF-32: save the file as UTF-8"),
];

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark.
pub(super) fn unicode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode(bytes, || UTF_8)
}

/// The same, or in the code page in which Excel saves a sheet. A close call goes to the Western one.
#[cfg(feature = "csv")]
pub(super) fn any_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    const SAMPLE: usize = 1 << 16;
    decode(bytes, || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The detector is slow, so it sees only a sample of text that is not UTF-8.
        if let Err(error) = str::from_utf8(bytes) {
            let end = bytes.len().min(error.valid_up_to() + SAMPLE);
            detector.feed(&bytes[..end], end == bytes.len());
        }
        detector.guess(Some(b"fr"), Utf8Detection::Allow)
    })
}

fn decode(bytes: &[u8], guess: impl Fn() -> &'static Encoding) -> Result<Cow<'_, str>> {
    if let Some((_, problem)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(fault(1, problem));
    }
    // With no mark, a first character from Latin-1 shows the byte order of UTF-16.
    let encoding = match bytes {
        [1..=255, 0, ..] if !bytes.ends_with(b"\n") => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => guess(),
    };
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, used, true) => {
            let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Err(fault(
                line_after(sound.as_bytes()),
                format!("the text is not valid {}", used.name()),
            ))
        }
    }
}
