//! Pictures of positions.

mod diagram;
mod figure;
mod net;
mod terminal;

use quarterturn_core::Puzzle;
use quarterturn_core::drawing::strip;
use quarterturn_core::drawing::svg::{Paint, Svg};

use self::figure::Figure;
use self::net::Shown;
use crate::definition::Parts;
use crate::error::check_limit;
use crate::{Definition, InputError, Move, Position, Scramble, Twisty};

/// The most stickers in one picture, which is then about 20 MB.
const MOST_STICKERS: usize = 200_000;

/// The most positions in the strip of a solution.
const MOST_FRAMES: usize = 120;

/// The size of the notes under a case, and the width that a letter of them is given.
const NOTE: f64 = 11.0;
const LETTER: f64 = 6.2;

/// A picture of a position, of a solution or of some cases.
///
/// A built-in puzzle is unfolded as a net. Any other is a diagram of its sets, with the piece that each slot
/// holds. There a slot is tinted if its piece is wrong or twisted, unless the definition has colours.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, Drawing};
///
/// let drawing = Drawing::position(&Definition::cube(3)?, "R U R' U'".parse::<Alg>()?)?;
/// assert_eq!(drawing.svg().matches("<polygon").count(), 54);
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
///
/// <div>
#[doc = include_str!("../../pictures/cube-net.svg")]
/// </div>
#[derive(Clone, Debug)]
pub struct Drawing {
    /// Each with its caption. There is at least one.
    frames: Vec<(String, Frame)>,
}

#[derive(Clone, Debug)]
struct Frame {
    figure: Figure,
    /// The lines under it.
    notes: Vec<String>,
}

fn figure(parts: &Parts, position: &Position, shown: &Shown) -> Figure {
    match &parts.net {
        Some(own) => net::figure(parts, own, position, shown),
        None => diagram::figure(parts, position),
    }
}

/// `text` in lines of up to `width` letters, but for a longer word.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

impl Drawing {
    /// The position that `scramble` makes of the solved one, or that it is.
    ///
    /// # Errors
    ///
    /// As for [`Definition::position_of`].
    pub fn position(
        definition: &Definition,
        scramble: impl Into<Scramble>,
    ) -> Result<Self, InputError> {
        let figure = figure(&definition.0, &definition.position_of(scramble)?, &Shown::ALL);
        Ok(Self { frames: vec![(String::new(), Frame { figure, notes: Vec::new() })] })
    }

    /// The position of `scramble`, and the one after each of `moves`. A long solution has one after every few.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Drawing, Solver, Twisty};
    ///
    /// let (skewb, scramble) = (Twisty::new(&Definition::skewb())?, "R U'".parse::<Alg>()?);
    /// let solution = Solver::new(&skewb).solve(&scramble)?;
    /// assert!(Drawing::solution(&skewb, &scramble, solution.moves())?.svg().contains("2: R'"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Twisty::start`].
    pub fn solution(
        puzzle: &Twisty,
        scramble: impl Into<Scramble>,
        moves: &[Move],
    ) -> Result<Self, InputError> {
        let (parts, scramble) = (puzzle.parts(), scramble.into());
        // A position that was given with a goal's labels has no others to show.
        let mut position =
            puzzle.definition().position_of(&scramble).or_else(|_| puzzle.start(&scramble))?;
        let frame = |position: &Position| Frame {
            figure: figure(parts, position, &Shown::ALL),
            notes: Vec::new(),
        };
        let mut frames = vec![("Start".to_owned(), frame(&position))];
        let most = (MOST_STICKERS / frames[0].1.figure.tiles.len()).min(MOST_FRAMES);
        let (names, mut rest) =
            (Vec::from_iter(moves.iter().map(|&mv| puzzle.spell(&[mv]))), moves.iter());
        for (caption, run) in strip::runs(&names, most) {
            position =
                rest.by_ref().take(run.len()).fold(position, |at, &mv| puzzle.apply(&at, mv));
            frames.push((caption, frame(&position)));
        }
        Ok(Self { frames })
    }

    /// A sheet of [`cases`](Twisty::cases), numbered from 1, each with a note such as its algorithm. What the
    /// puzzle's goal ignores is grey, and cases of the top layer are seen from above.
    ///
    /// ```
    /// use quarterturn::search::Limits;
    /// use quarterturn::twisty::{Definition, Drawing, Twisty};
    ///
    /// let oll = Twisty::builder(&Definition::cube(2)?).step("oll").build()?;
    /// let cases = oll.cases(&Limits::new())?;
    /// let sheet = Drawing::cases(&oll, cases.iter().map(|case| (case, "to learn")))?;
    /// assert_eq!(sheet.svg().matches("to learn").count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError`] if there is no case, one is another puzzle's, or they have over 200,000 stickers.
    pub fn cases<'a>(
        puzzle: &Twisty,
        cases: impl IntoIterator<Item = (&'a Position, impl AsRef<str>)>,
    ) -> Result<Self, InputError> {
        let (parts, cases) = (puzzle.parts(), Vec::from_iter(cases));
        cases.iter().try_for_each(|(position, _)| parts.check_pieces(position))?;
        let shown = Shown::of(parts, puzzle.0.labels.origin()?, cases.iter().map(|(it, _)| *it));
        let mut frames = Vec::new();
        for (number, (position, note)) in (1..).zip(&cases) {
            let figure = figure(parts, position, &shown);
            check_limit(
                "the number of stickers in a picture",
                cases.len().saturating_mul(figure.tiles.len()),
                MOST_STICKERS,
            )?;
            let notes = wrapped(note.as_ref(), (figure.size.0 / LETTER) as usize);
            frames.push((number.to_string(), Frame { figure, notes }));
        }
        if frames.is_empty() {
            Err(InputError::Missing("a case to draw".to_owned()))
        } else {
            Ok(Self { frames })
        }
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        let frames = || self.frames.iter().map(|(_, frame)| frame);
        let greatest = |of: fn(&Frame) -> f64| frames().map(of).fold(0.0, f64::max).ceil();
        let (width, height) = (greatest(|it| it.figure.size.0), greatest(|it| it.figure.size.1));
        let notes = greatest(|it| it.notes.len() as f64 * 1.3 * NOTE);
        let mut svg = Svg::default();
        let size = strip::draw(
            &mut svg,
            &self.frames,
            (width, height + notes),
            |svg, (left, top), frame| {
                frame.figure.draw(svg, (left, top));
                for (line, note) in frame.notes.iter().enumerate() {
                    let middle =
                        (left + width / 2.0, top + height + (line as f64 * 1.3 + 1.0) * NOTE);
                    svg.text(middle, NOTE, Paint::PLAIN, note);
                }
            },
        );
        svg.finish(size)
    }

    /// The picture as lines of text with ANSI colours, one position under another.
    ///
    /// ```
    /// use quarterturn::twisty::{Definition, Drawing};
    ///
    /// let cube = Definition::cube(3)?;
    /// let text = Drawing::position(&cube, cube.solved())?.terminal();
    /// assert!(text.contains("\x1b[") && text.lines().count() < 20);
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    pub fn terminal(&self) -> String {
        let mut lines = Vec::new();
        for (caption, Frame { figure, notes }) in &self.frames {
            lines.extend((!caption.is_empty()).then(|| terminal::plain(caption)));
            lines.extend(terminal::lines(figure));
            lines.extend(notes.iter().map(|note| terminal::plain(note)));
        }
        lines.join("\n")
    }
}
