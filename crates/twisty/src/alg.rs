//! Moves as cubers write them.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use quarterturn_core::text::{self, Line};

use crate::InputError;
use crate::error::check_limit;

const MAX_NESTING: usize = 100;
const MAX_TOKENS: usize = 1 << 22;

/// The characters that cannot be part of a move's name.
pub(crate) const PUNCTUATION: [char; 6] = ['(', ')', '[', ']', ',', ':'];

/// A sequence of moves. What their names mean is left to a [`Definition`](crate::Definition).
///
/// | Write | For |
/// |---|---|
/// | `R2`, `R'`, `R2'` | Powers of a move. Curly apostrophes will do. |
/// | `(R U)3`, `(R U)'` | Powers of a sequence |
/// | `[A, B]` | The commutator `A B A' B'` |
/// | `[A: B]` | The conjugate `A B A'` |
///
/// Spaces or commas stand between moves, and can be left out where only one reading is possible. A
/// full stop is a pause, and a comment runs from `//` or `#` to the end of its line. Brackets may be
/// nested 100 deep.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition};
///
/// let cube = Definition::cube(3)?;
/// let six_times: Alg = "[R, U]6 // the identity".parse()?;
/// assert_eq!(&cube.apply(cube.solved(), &six_times)?, cube.solved());
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias("algorithm"))]
pub struct Alg(pub(crate) Vec<Step>);

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Word { text: String, line: usize },
    Power(Alg, i64),
    Commutator(Alg, Alg),
    Conjugate(Alg, Alg),
}

impl Alg {
    pub(crate) fn from_lines<'a>(
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<Self, InputError> {
        Self::from_numbered(lines.map(|line| (line.number(), line.text())))
    }

    /// Reads texts, each with the number of its line.
    pub(crate) fn from_numbered<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Self, InputError> {
        let mut tokens = Vec::new();
        for (line, text) in lines {
            tokenise(&with_straight_primes(text), line, &mut tokens).map_err(|e| e.at(line))?;
        }
        let mut parser = Parser { tokens: tokens.into_iter().peekable(), line: 1 };
        let read =
            parser.sequence(0, true).and_then(|alg| parser.expect("", "a move").map(|()| alg));
        read.map_err(|error| error.at(parser.line))
    }

    /// Calls `visit` with each word as it stands in the text, and its line.
    pub(crate) fn for_each_word(
        &self,
        visit: &mut dyn FnMut(&str, usize) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.0.iter().try_for_each(|step| match step {
            Step::Word { text, line } => visit(text, *line),
            Step::Power(inner, _) => inner.for_each_word(visit),
            Step::Commutator(a, b) | Step::Conjugate(a, b) => {
                a.for_each_word(visit).and_then(|()| b.for_each_word(visit))
            }
        })
    }
}

pub(crate) fn with_straight_primes(text: &str) -> String {
    text.replace(['’', '‘', '′', '´', '`', 'ʼ'], "'")
}

/// The power that `2`, `'`, `2'` or `'2` stands for.
pub(crate) fn amount(suffix: &str) -> Option<i64> {
    let digits = suffix.strip_suffix('\'').or(suffix.strip_prefix('\''));
    let (sign, digits) = digits.map_or((1, suffix), |digits| (-1, digits));
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    let size = if digits.is_empty() { Some(1) } else { digits.parse::<i64>().ok() };
    size.filter(|_| is_number).map(|size| sign * size)
}

struct Token {
    text: String,
    line: usize,
    /// For a closing bracket, the power that is written on it.
    power: i64,
}

fn tokenise(mut text: &str, line: usize, tokens: &mut Vec<Token>) -> Result<(), InputError> {
    let is_break = |c: char| c.is_whitespace() || PUNCTUATION.contains(&c);
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(()) };
        let len = if is_break(first) { 1 } else { text.find(is_break).unwrap_or(text.len()) };
        let (word, mut power) = (&text[..len], 1);
        text = &text[len..];
        if matches!(first, ')' | ']') {
            let end = text.find(|c: char| !c.is_ascii_digit() && c != '\'').unwrap_or(text.len());
            // In `(R)2F` the digit could be the bracket's or the next move's.
            let is_clear = !text[..end].ends_with(|c: char| c.is_ascii_digit())
                || text[end..].chars().next().is_none_or(is_break);
            let unclear = || InputError::unexpected("a power and then a space", text);
            power = amount(&text[..end]).filter(|_| is_clear).ok_or_else(unclear)?;
            text = &text[end..];
        }
        if word.chars().any(|c| c != '.') {
            tokens.push(Token { text: word.to_owned(), line, power });
            check_limit("the length of a sequence", tokens.len(), MAX_TOKENS)?;
        }
    }
}

struct Parser {
    tokens: Peekable<std::vec::IntoIter<Token>>,
    /// That of the last token taken.
    line: usize,
}

impl Parser {
    fn take(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<Token> {
        let token = self.tokens.next_if(|token| is_wanted(&token.text))?;
        self.line = token.line;
        Some(token)
    }

    /// Takes `wanted`, which is empty for the end of the text.
    fn expect(&mut self, wanted: &str, expected: &'static str) -> Result<(), InputError> {
        let found = self.take(|_| true).map_or(String::new(), |token| token.text);
        if found == wanted { Ok(()) } else { Err(InputError::unexpected(expected, &found)) }
    }

    /// Takes the closing bracket `wanted`, and gives its power.
    fn close(&mut self, wanted: &str, expected: &'static str) -> Result<i64, InputError> {
        let power = self.tokens.peek().map_or(1, |token| token.power);
        self.expect(wanted, expected).map(|()| power)
    }

    /// Directly inside square brackets a comma makes a commutator. Elsewhere it only separates.
    fn sequence(&mut self, nesting: usize, commas_separate: bool) -> Result<Alg, InputError> {
        check_limit("the nesting of brackets", nesting, MAX_NESTING)?;
        let goes_on =
            |text: &str| !matches!(text, ")" | "]" | ":") && (commas_separate || text != ",");
        let mut steps = Vec::new();
        while let Some(Token { text, line, .. }) = self.take(goes_on) {
            match text.as_str() {
                "," => {}
                "(" => {
                    let inner = self.sequence(nesting + 1, true)?;
                    steps.push(Step::Power(inner, self.close(")", "`)`")?));
                }
                "[" => steps.push(self.square_brackets(nesting + 1)?),
                _ => steps.push(Step::Word { text, line }),
            }
        }
        Ok(Alg(steps))
    }

    fn square_brackets(&mut self, nesting: usize) -> Result<Step, InputError> {
        let first = self.sequence(nesting, false)?;
        let is_conjugate = self.take(|text| text == ":").is_some();
        if !is_conjugate {
            self.expect(",", "`,` or `:` inside square brackets")?;
        }
        let second = self.sequence(nesting, false)?;
        let step = if is_conjugate {
            Step::Conjugate(first, second)
        } else {
            Step::Commutator(first, second)
        };
        Ok(match self.close("]", "`]`")? {
            1 => step,
            power => Step::Power(Alg(vec![step]), power),
        })
    }
}

impl FromStr for Alg {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::from_lines(text::lines(text))
    }
}

/// How a power is written after what it is a power of.
pub(crate) fn suffix(power: i64) -> String {
    let size = if power.abs() == 1 { String::new() } else { power.abs().to_string() };
    size + if power < 0 { "'" } else { "" }
}

impl fmt::Display for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, step) in self.0.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " " })?;
            match step {
                Step::Word { text, .. } => f.write_str(text)?,
                Step::Power(inner, power) => match inner.0[..] {
                    [Step::Commutator(..) | Step::Conjugate(..)] => {
                        write!(f, "{inner}{}", suffix(*power))?
                    }
                    _ => write!(f, "({inner}){}", suffix(*power))?,
                },
                Step::Commutator(a, b) => write!(f, "[{a}, {b}]")?,
                Step::Conjugate(a, b) => write!(f, "[{a}: {b}]")?,
            }
        }
        Ok(())
    }
}
