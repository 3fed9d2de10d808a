//! Text as people save it, cut into the lines that a notation has to read.

/// A line that has something on it, without its comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Its place among all the lines of the text, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// What it says. White space is kept at both ends, since a tab there may mark an empty cell.
    pub fn text(&self) -> &'a str {
        self.text
    }
}

/// The lines of `text`, however they end, without a byte-order mark, empty lines, Markdown's fences
/// or comments.
///
/// A comment runs from `#` or `//` to the end of its line. A spreadsheet's error value, such as
/// `#N/A`, is no comment: it stands where data should, so it is left for the notation to refuse.
///
/// ```
/// use quarterturn::text::lines;
///
/// let saved = "\u{feff}# two rows\r\n1,2 // top\r\n\r\n#N/A,0\r\n";
/// let read: Vec<_> = lines(saved).map(|line| (line.number(), line.text())).collect();
/// assert_eq!(read, [(2, "1,2 "), (4, "#N/A,0")]);
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = lines_with_comments(text);
    let lines = lines.map(|line| Line { text: without_comment(line.text), ..line });
    lines.filter(|line| !line.text.trim().is_empty())
}

/// The [`lines`] of `text` with their comments left in, for a notation in which `#` or `//` can be
/// data.
///
/// ```
/// let mut lines = quarterturn::text::lines_with_comments("\ra # _\r");
/// assert_eq!(lines.next().map(|line| (line.number(), line.text())), Some((2, "a # _")));
/// ```
pub fn lines_with_comments(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts = text.lines().flat_map(|line| line.split('\r'));
    // Files that were joined together have a byte-order mark at the start of each.
    let texts = texts.map(|text| text.trim_start_matches('\u{feff}'));
    let lines = (1..).zip(texts).map(|(number, text)| Line { number, text });
    lines.filter(|line| !line.text.trim().is_empty() && !is_fence(line.text))
}

/// Three backticks, perhaps with the name of a language.
fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
}

fn without_comment(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(code, _)| code);
    match line.split_once('#') {
        Some((code, rest)) if !is_error_value(rest) => code,
        _ => line,
    }
}

/// Whether `rest`, which follows a `#`, is what a spreadsheet puts in a cell that it cannot fill.
fn is_error_value(rest: &str) -> bool {
    const ENGLISH: [&str; 8] =
        ["N/A", "REF!", "DIV/0!", "NAME?", "NULL!", "NUM!", "VALUE!", "GETTING_DATA"];
    let end = rest.find(|c: char| c.is_whitespace() || ",;|\"')]".contains(c));
    let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
    // Other languages keep the shape: `#BEZUG!`, `#NOM?`, `#N/D`, and in German `#NV`.
    let is_translated = word.contains(char::is_uppercase)
        && !word.contains(char::is_lowercase)
        && (word.ends_with(['!', '?']) || word.len() == 3 && word.contains('/') || word == "NV");
    let is_too_narrow = !word.is_empty()
        && word.chars().all(|c| c == '#')
        && after.starts_with([',', ';', '\t'])
        && after.contains(|c: char| c.is_ascii_digit());
    let is_english = ENGLISH.iter().any(|known| known.eq_ignore_ascii_case(word));
    let goes_on_in_words = after
        .strip_prefix(' ')
        .is_some_and(|next| next.chars().take_while(|c| c.is_alphabetic()).count() > 1);
    (is_english || is_translated || is_too_narrow) && !goes_on_in_words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_values_stay_and_comments_go() {
        for row in ["#N/A,6", "1\t#REF!", "#div/0! 2", "\"#WERT!\";1", "#N/D", "####,6", "(1,#NV)"]
        {
            assert_eq!(without_comment(row), row);
        }
        for comment in ["# N/A", "#NOTE! read this", "#####", "## 1 2", "#1", "#hard!", "// #N/A"] {
            assert_eq!(without_comment(comment), "");
        }
    }
}
