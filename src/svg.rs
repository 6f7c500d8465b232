//! What the SVG pictures share: the frame, the colours, and text that stays text.

use std::fmt::{self, Display, Write};

pub(crate) const INK: &str = "#1c2530";
pub(crate) const FAINT_INK: &str = "#68727d";

/// Each player's colour, dark and light.
pub(crate) const DARK: [&str; 2] = ["#1b5fa8", "#b04f00"];
pub(crate) const LIGHT: [&str; 2] = ["#cfe3f7", "#fbdcb9"];

/// A picture that needs no other file: a white page, `title` as a heading at `left`, and `body`.
pub(crate) fn page(
    f: &mut fmt::Formatter<'_>,
    [width, height]: [usize; 2],
    left: usize,
    title: &str,
    body: impl FnOnce(&mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let (size, title) = (format!(r#"width="{width}" height="{height}""#), Text(title));
    let font = format!(r#"font-family="sans-serif" font-size="13" fill="{INK}""#);
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} "#)?;
    writeln!(f, r#"viewBox="0 0 {width} {height}" {font} text-anchor="middle">"#)?;
    writeln!(f, r#"<title>{title}</title><rect {size} fill="white"/>"#)?;
    let heading = format!(r#"x="{left}" y="24" text-anchor="start" font-weight="bold""#);
    writeln!(f, "<text {heading}>{title}</text>")?;
    body(f)?;
    writeln!(f, "</svg>")
}

/// Text that is centred on `x`.
pub(crate) fn label(
    f: &mut fmt::Formatter<'_>,
    x: impl Display,
    y: impl Display,
    ink: &str,
    text: impl Display,
) -> fmt::Result {
    writeln!(f, r#"<text x="{x}" y="{y}" fill="{ink}">{}</text>"#, Text(text))
}

/// Text that has its `anchor`, `start` or `end`, at `x`.
pub(crate) fn caption(
    f: &mut fmt::Formatter<'_>,
    x: impl Display,
    y: impl Display,
    anchor: &str,
    text: impl Display,
) -> fmt::Result {
    writeln!(f, r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{}</text>"#, Text(text))
}

/// Text that reads upwards, and has its `anchor` at `x` and `y`.
pub(crate) fn upright(
    f: &mut fmt::Formatter<'_>,
    x: impl Display,
    y: impl Display,
    anchor: &str,
    text: impl Display,
) -> fmt::Result {
    let turn = format!("translate({x} {y}) rotate(-90)");
    writeln!(f, r#"<text transform="{turn}" text-anchor="{anchor}">{}</text>"#, Text(text))
}

/// The content of an element. Characters that XML forbids even when escaped become spaces.
pub(crate) struct Text<T>(pub T);

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
