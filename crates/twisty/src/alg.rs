//! Moves as cubers write them.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use quarterturn_core::text::{self, Line};

use crate::InputError;
use crate::error::{check_limit, clipped};

const MAX_NESTING: usize = 100;
const MAX_TOKENS: usize = 1 << 22;

/// The characters that cannot be part of a move's name.
pub(crate) const PUNCTUATION: [char; 6] = ['(', ')', '[', ']', ',', ':'];

const REPEAT_MARKS: [char; 3] = ['*', '^', '×'];

/// A sequence of moves. What their names mean is left to a [`Definition`](crate::Definition).
///
/// | Write | For |
/// |---|---|
/// | `R2`, `R'`, `R2'` | Powers of a move. Curly apostrophes will do. |
/// | `(R U)3`, `(R U)'` | Powers of a sequence |
/// | `(R U)x3`, `(R U)*3`, `(R U)^3`, `(R U)×3` | The same. All but `x` may have spaces, or follow one move. |
/// | `(1,-3) /` | The layers and the slice of a Square-1 |
/// | `[A, B]` | The commutator `A B A' B'` |
/// | `[A: B]` | The conjugate `A B A'` |
///
/// Spaces or commas stand between moves, and can be left out where only one reading is possible.
/// `R U, F` is refused, since it may be a commutator without its brackets. A full stop is a pause, and a
/// comment runs from `//` or `#` to the end of its line. Brackets may be nested 100 deep.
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
pub struct Alg(pub(crate) Vec<Term>);

#[derive(Clone, Debug)]
pub(crate) enum Term {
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
        Self::read(lines, false)
    }

    /// Reads the moves of a `MoveSequence`, in which a comma outside square brackets is only a space.
    pub(crate) fn from_list(line: usize, text: &str) -> Result<Self, InputError> {
        Self::read([(line, text)].into_iter(), true)
    }

    fn read<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
        is_list: bool,
    ) -> Result<Self, InputError> {
        let mut tokens = Vec::new();
        for (line, text) in lines {
            tokenise(&with_straight_primes(text), line, &mut tokens).map_err(|e| e.at(line))?;
        }
        let mut parser = Parser { tokens: tokens.into_iter().peekable(), line: 1, is_list };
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
            Term::Word { text, line } => visit(text, *line),
            Term::Power(inner, _) => inner.for_each_word(visit),
            Term::Commutator(a, b) | Term::Conjugate(a, b) => {
                a.for_each_word(visit).and_then(|()| b.for_each_word(visit))
            }
        })
    }
}

pub(crate) fn with_straight_primes(text: &str) -> String {
    text.replace(['’', '‘', '′', '´', '`', 'ʼ'], "'")
}

/// The power that `2`, `'`, `2'`, `'2`, `*2` or `^-2` stands for.
pub(crate) fn amount(suffix: &str) -> Option<i64> {
    if let Some(number) = suffix.strip_prefix(REPEAT_MARKS) {
        return number.parse::<i64>().ok().filter(|&power| power != i64::MIN);
    }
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

fn is_break(c: char) -> bool {
    c.is_whitespace() || PUNCTUATION.contains(&c)
}

fn first_word(text: &str) -> &str {
    &text[..text.find(is_break).unwrap_or(text.len())]
}

/// Whether `word` is such as `x3`, which after a bracket is more often a count than a rotation.
fn is_like_count(word: &str) -> bool {
    word.strip_prefix(['x', 'X'])
        .and_then(|digits| digits.parse::<u64>().ok())
        .is_some_and(|n| n > 2)
}

/// The number in a leading `x3`, ` x 3` or ` * 3`, and what follows it.
fn repeat_count(text: &str) -> Option<(&str, &str)> {
    let spaced = text.trim_start();
    let after_x = spaced.strip_prefix(['x', 'X']).filter(|rest| {
        let has_gap = rest.starts_with(char::is_whitespace);
        // `x2'` and `x 2R` are moves.
        let is_number = first_word(rest.trim_start()).bytes().all(|byte| byte.is_ascii_digit());
        has_gap && is_number
            || !has_gap && spaced.len() == text.len() && !first_word(rest).ends_with("2'")
    });
    let rest = spaced.strip_prefix(REPEAT_MARKS).or(after_x)?.trim_start();
    let digits = rest.strip_prefix('-').unwrap_or(rest);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < digits.len()).then(|| rest.split_at(rest.len() - after.len()))
}

/// The power that is written after a closing bracket, and what follows it.
fn bracket_power(text: &str) -> Result<(i64, &str), InputError> {
    let unclear = || InputError::unexpected("a power and then a space", text);
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '\'').unwrap_or(text.len());
    let (written, mut rest) = text.split_at(end);
    let mut power = amount(written).ok_or_else(unclear)?;
    let mut ends_in_digit = written.ends_with(|c: char| c.is_ascii_digit());
    if let Some((count, after)) = repeat_count(rest) {
        let product = count.parse().ok().and_then(|count| power.checked_mul(count));
        power = product.filter(|&power| power != i64::MIN).ok_or_else(unclear)?;
        (rest, ends_in_digit) = (after, true);
    } else if written.is_empty() && is_like_count(first_word(rest.trim_start())) {
        return Err(InputError::TwoReadings {
            text: clipped(first_word(rest.trim_start())),
            readings: "a count or a move; put a count hard against its bracket, or the move in brackets",
        });
    }
    // In `(R)2F` the digit could be the bracket's or the next move's.
    if ends_in_digit && !first_word(rest).is_empty() { Err(unclear()) } else { Ok((power, rest)) }
}

/// The two numbers of a Square-1's `(1, -3)` as one word, and the text from the closing bracket on.
fn pair_of_numbers(text: &str) -> Option<(String, &str)> {
    let end =
        text.find(|c: char| !c.is_ascii_digit() && !c.is_whitespace() && !",+-−".contains(c))?;
    let (top, bottom) = text[..end].split_once(',').filter(|_| text[end..].starts_with(')'))?;
    let number =
        |text: &str| Some(text.trim().replace('−', "-")).filter(|n| n.parse::<i32>().is_ok());
    Some((format!("{},{}", number(top)?, number(bottom)?), &text[end..]))
}

fn tokenise(mut text: &str, line: usize, tokens: &mut Vec<Token>) -> Result<(), InputError> {
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(()) };
        let (word, mut power) = (if is_break(first) { &text[..1] } else { first_word(text) }, 1);
        text = &text[word.len()..];
        if matches!(first, ')' | ']') {
            (power, text) = bracket_power(text)?;
        }
        if word.chars().any(|c| c != '.') {
            tokens.push(Token { text: word.to_owned(), line, power });
            check_limit("the length of a sequence", tokens.len(), MAX_TOKENS)?;
        }
        if let Some((pair, rest)) = (first == '(').then(|| pair_of_numbers(text)).flatten() {
            tokens.push(Token { text: pair, line, power });
            text = rest;
        }
    }
}

/// The error for moves that have one comma in them, and more than one move on some side of it.
pub(crate) fn bare_commutator(text: &str) -> InputError {
    InputError::TwoReadings {
        text: clipped(text),
        readings: "a commutator or a plain sequence; write [A, B] for the one, and no comma for the other",
    }
}

struct Parser {
    tokens: Peekable<std::vec::IntoIter<Token>>,
    /// That of the last token taken.
    line: usize,
    /// Whether a lone comma only separates.
    is_list: bool,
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
        let (mut steps, mut commas) = (Vec::new(), Vec::new());
        while let Some(Token { text, line, .. }) = self.take(goes_on) {
            match text.as_str() {
                "," => commas.push(steps.len()),
                "(" => {
                    let inner = self.sequence(nesting + 1, true)?;
                    steps.push(Term::Power(inner, self.close(")", "`)`")?));
                }
                "[" => steps.push(self.square_brackets(nesting + 1)?),
                _ => steps.push(Term::Word { text, line }),
            }
        }
        if self.tokens.peek().is_some_and(|token| token.text == ":") && commas_separate {
            return Err(InputError::TwoReadings {
                text: clipped(&format!("{}:", Alg(steps))),
                readings: "a label or the start of a conjugate; write [A: B] for a conjugate",
            });
        }
        commas.retain(|&place| 0 < place && place < steps.len());
        match (&commas[..], &steps[..]) {
            (_, [Term::Word { .. }, Term::Word { .. }]) => {}
            (&[place], _) if !self.is_list => {
                let after = Alg(steps.split_off(place));
                return Err(bare_commutator(&format!("{}, {after}", Alg(steps))));
            }
            _ => {}
        }
        Ok(Alg(steps))
    }

    fn square_brackets(&mut self, nesting: usize) -> Result<Term, InputError> {
        let first = self.sequence(nesting, false)?;
        let is_conjugate = self.take(|text| text == ":").is_some();
        if !is_conjugate {
            self.expect(",", "`,` or `:` inside square brackets")?;
        }
        let second = self.sequence(nesting, false)?;
        let step = if is_conjugate {
            Term::Conjugate(first, second)
        } else {
            Term::Commutator(first, second)
        };
        Ok(match self.close("]", "`]`")? {
            1 => step,
            power => Term::Power(Alg(vec![step]), power),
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
            // A bare bracket before the move `x3` would make that look like a count.
            let needs_power = place > 0
                && matches!(step, Term::Word { text, .. } if is_like_count(text))
                && matches!(
                    self.0[place - 1],
                    Term::Power(_, 1) | Term::Commutator(..) | Term::Conjugate(..)
                );
            f.write_str(if needs_power {
                "1 "
            } else if place == 0 {
                ""
            } else {
                " "
            })?;
            match step {
                Term::Word { text, .. } => f.write_str(text)?,
                Term::Power(inner, power) => match inner.0[..] {
                    [Term::Commutator(..) | Term::Conjugate(..)] => {
                        write!(f, "{inner}{}", suffix(*power))?
                    }
                    _ => write!(f, "({inner}){}", suffix(*power))?,
                },
                Term::Commutator(a, b) => write!(f, "[{a}, {b}]")?,
                Term::Conjugate(a, b) => write!(f, "[{a}: {b}]")?,
            }
        }
        Ok(())
    }
}
