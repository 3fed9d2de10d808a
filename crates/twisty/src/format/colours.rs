//! Positions that are written as the colours of their stickers, and how to tell them from moves.

use indexmap::IndexMap;

use crate::definition::{FACE_LETTERS, Net, Painted, Parts, Shape, facelets_of_cubies};
use crate::error::{clipped, some_of};
use crate::{InputError, Position};

/// Fewer letters than this are not taken for colours if they can be moves.
const MANY: usize = 20;

/// The words of `text`, unless one has a mark that only moves have.
fn words(text: &str) -> Option<Vec<&str>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|/[]\"".contains(c));
    let words = words.map(|word| {
        word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(word)
    });
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.iter().all(|word| !word.contains(['\'', '’', '(', ')', ':'])).then_some(words)
}

fn letters<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// Stickers, with their colours numbered as they come.
struct Tally {
    colours: Vec<usize>,
    counts: IndexMap<String, usize>,
}

impl Tally {
    /// Letter case tells colours apart only where a cube needs it to.
    fn of_cube(stickers: &[&str]) -> Self {
        let tally = |spell: fn(&str) -> String| {
            let mut counts = IndexMap::new();
            let mut count = |sticker: &&str| {
                let entry = counts.entry(spell(sticker));
                let colour = entry.index();
                *entry.or_default() += 1;
                colour
            };
            Self { colours: stickers.iter().map(&mut count).collect(), counts }
        };
        Some(tally(str::to_owned))
            .filter(|exact| exact.counts.len() <= 6)
            .unwrap_or_else(|| tally(str::to_uppercase))
    }

    /// Whether a slip or two would explain how it differs from a cube of this side.
    fn is_nearly(&self, side: usize) -> bool {
        let own = |count: &usize| {
            if 2 * count > side * side { count.abs_diff(side * side) } else { *count }
        };
        self.colours.len().abs_diff(6 * side * side) <= 2
            && self.counts.values().map(own).sum::<usize>() <= 4
    }

    fn position(&self, parts: &Parts) -> Result<Position, InputError> {
        let Some(net) = &parts.net else {
            return Err(InputError::Unsupported {
                what: "a position as facelets or cubies, where the definition does not say where they are,".to_owned(),
                advice: "use a built-in cube such as 3x3x3, or if these are moves, put them in brackets",
            });
        };
        check_count("stickers", self.colours.len(), net.stickers.len())?;
        let names = Vec::from_iter(self.counts.keys().map(|name| clipped(name)));
        let listed = some_of(names.iter().map(String::as_str));
        check_count(&format!("colours ({listed})"), names.len(), net.faces.len())?;
        Painted { parts, net, colours: &self.colours, names: &names }.position()
    }
}

fn check_count(what: &str, found: usize, wanted: usize) -> Result<(), InputError> {
    if found == wanted {
        Ok(())
    } else {
        Err(InputError::ColourCount { what: what.to_owned(), found, wanted })
    }
}

/// The position that `text` gives as colours, or `None` if it is to be read as moves. `is_moves` says
/// whether it can be.
pub(super) fn read(
    parts: &Parts,
    text: &str,
    is_moves: bool,
) -> Option<Result<Position, InputError>> {
    let words = words(text)?;
    by_palette(parts, &words, is_moves).or_else(|| match parts.shape {
        Shape::Cube { .. } => cubies(parts, &words).or_else(|| facelets(parts, &words, is_moves)),
        _ => by_net(parts, parts.net.as_ref()?, &words, is_moves),
    })
}

/// The stickers of a built-in puzzle that is no cube, each as a word or a letter.
fn by_net(
    parts: &Parts,
    net: &Net,
    words: &[&str],
    is_moves: bool,
) -> Option<Result<Position, InputError>> {
    let (wanted, letters) = (net.stickers.len(), letters(words));
    let are_words = words.len().abs_diff(wanted) < letters.len().abs_diff(wanted);
    let tally = Tally::of_cube(if are_words { words } else { &letters });
    // No scramble turns a face twice running.
    let has_repeats = tally.colours.windows(2).any(|pair| pair[0] == pair[1]);
    let is_near = tally.colours.len().abs_diff(wanted) <= if is_moves { 0 } else { wanted / 8 };
    let is_like_colours = tally.counts.len().abs_diff(net.faces.len()) <= 2;
    let read =
        (is_near && is_like_colours && !words.iter().any(has_power)).then(|| tally.position(parts));
    read.filter(|read| read.is_ok() || has_repeats)
}

fn by_palette(
    parts: &Parts,
    words: &[&str],
    is_moves: bool,
) -> Option<Result<Position, InputError>> {
    let (palette, wanted) = (&parts.palette, parts.solved.0.len());
    let length: usize = words.iter().map(|word| word.len()).sum();
    if palette.is_empty() || length < if is_moves { wanted } else { wanted / 2 } {
        return None;
    }
    let are_letters = palette.iter().all(|colour| colour.chars().count() == 1);
    let stickers = if are_letters { letters(words) } else { words.to_vec() };
    let mut labels = IndexMap::new();
    for (label, colour) in palette.iter().enumerate() {
        labels.insert(colour.clone(), label as u16);
    }
    // Another letter case will do, unless that tells colours apart or makes moves of them.
    for (label, colour) in palette.iter().enumerate().filter(|_| !is_moves || wanted >= MANY) {
        labels.entry(colour.to_lowercase()).or_insert(label as u16);
        labels.entry(colour.to_uppercase()).or_insert(label as u16);
    }
    let known = Vec::from_iter(stickers.iter().filter_map(|&sticker| labels.get(sticker).copied()));
    if 2 * known.len() <= stickers.len() {
        return None;
    }
    let position = || {
        if let Some(strange) = stickers.iter().find(|&&sticker| !labels.contains_key(sticker)) {
            return Err(InputError::unknown("colour", strange, palette.iter().map(String::as_str)));
        }
        check_count("stickers", known.len(), wanted)?;
        let (mut position, mut counts) = (parts.solved.clone(), vec![[0; 2]; palette.len()]);
        for (piece, &label) in position.0.iter_mut().zip(&known) {
            counts[usize::from(std::mem::replace(&mut piece.label, label))][1] += 1;
            counts[usize::from(label)][0] += 1;
        }
        for (colour, [found, wanted]) in palette.iter().zip(counts) {
            check_count(&format!("of the colour {}", clipped(colour)), found, wanted)?;
        }
        Ok(position)
    };
    match position() {
        read if !is_moves
            || wanted >= MANY && known.len() == wanted && stickers.len() == wanted =>
        {
            Some(read)
        }
        Ok(_) => Some(Err(InputError::TwoReadings {
            text: clipped(&words.join(" ")),
            readings: "colours or moves; put `colours:` before colours, or brackets round moves",
        })),
        Err(_) => None,
    }
}

/// Reid's notation names the piece in each slot by its faces: twelve pairs, and then eight triples.
fn cubies(parts: &Parts, words: &[&str]) -> Option<Result<Position, InputError>> {
    let is_cubie = |word: &&&str| {
        let axis = |letter: &&str| {
            FACE_LETTERS
                .iter()
                .position(|own| own.eq_ignore_ascii_case(letter))
                .map(|face| face % 3)
        };
        let axes =
            letters(&[word]).iter().map(axis).collect::<Option<Vec<_>>>().unwrap_or_default();
        matches!(axes[..], [a, b] if a != b)
            || matches!(axes[..], [a, b, c] if a != b && b != c && a != c)
    };
    let different: std::collections::HashSet<_> = words.iter().filter(is_cubie).collect();
    if different.len() < 7 || 4 * different.len() < 3 * words.len() {
        return None;
    }
    Some(match facelets_of_cubies(words) {
        Some(stickers) => Tally::of_cube(&stickers).position(parts),
        None => {
            // The rows of a cube's faces may happen to look like cubies.
            let as_rows = Tally::of_cube(&letters(words)).position(parts);
            let expected = "the 12 edges and then the 8 corners of a 3x3x3, or moves in brackets";
            as_rows.map_err(|_| InputError::unexpected(expected, &words.join(" ")))
        }
    })
}

fn side_of(parts: &Parts) -> Option<usize> {
    match parts.shape {
        Shape::Cube { side } => Some(side.unwrap_or(3)),
        _ => None,
    }
}

/// Such as `R2`, which is neither the name of a colour nor a run of them.
fn has_power(word: &&str) -> bool {
    word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit())
}

fn facelets(parts: &Parts, words: &[&str], is_moves: bool) -> Option<Result<Position, InputError>> {
    let (wanted, letters) = (6 * side_of(parts)?.pow(2), letters(words));
    if letters.len() < MANY || words.iter().any(has_power) {
        return None;
    }
    let by_word = Tally::of_cube(words);
    let are_names =
        !is_moves && letters.len() != wanted && words.len() >= MANY && by_word.counts.len() <= 8;
    let tally = if are_names { by_word } else { Tally::of_cube(&letters) };
    let read = tally.position(parts);

    // No scramble turns a face twice running, and nearly every face has two neighbours alike.
    let has_repeats = tally.colours.windows(2).any(|pair| pair[0] == pair[1]);
    let (count, side) = (letters.len(), ((letters.len() + 2) / 6).isqrt());
    let is_meant = if !is_moves {
        tally.counts.len() <= 8 || count == wanted
    } else if !(5..=7).contains(&tally.counts.len()) {
        false
    } else if 2 * words.len() > count {
        let is_whole_cube = count == wanted || side > 2 && count == 6 * side * side;
        is_whole_cube && has_repeats || side > 2 && has_repeats && tally.is_nearly(side)
    } else {
        has_repeats || words.iter().any(|word| word.len() >= MANY)
    };
    (read.is_ok() || is_meant).then_some(read)
}

/// A cube whose stickers take several `lines`: a row or a face on each, or the cube unfolded. It comes
/// with the number of lines that it takes.
pub(super) fn read_rows<'a>(
    parts: &Parts,
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Option<(Result<Position, InputError>, usize)> {
    let side = side_of(parts)?;
    [false, true].into_iter().find_map(|are_names| {
        let (mut rows, mut count, wanted) = (Vec::new(), 0, 6 * side * side);
        for line in lines.clone() {
            let words = words(line).filter(|words| !words.iter().any(has_power))?;
            let row = if are_names { words } else { letters(&words) };
            if row.len() < (side - 1).max(2) || row.len() > wanted / 2 {
                return None;
            }
            count += row.len();
            rows.push(row);
            if count + side > wanted {
                break;
            }
        }
        let tally = Tally::of_cube(&in_face_order(side, &rows));
        let is_regular = rows.iter().filter(|row| row.len() % side != 0).count() <= 1;
        if !is_regular || !tally.is_nearly(side) {
            return None;
        }
        // Short scrambles of clockwise turns could add up to as many letters, but not in such runs.
        let runs = rows.iter().filter(|row| row.windows(2).any(|pair| pair[0] == pair[1])).count();
        let read = tally.position(parts);
        (read.is_ok() || 4 * runs > rows.len() || side > 2 && runs > 1)
            .then_some((read, rows.len()))
    })
}

/// An unfolded cube has U on top, then L F R B side by side, and D below.
fn in_face_order<'a>(side: usize, rows: &[Vec<&'a str>]) -> Vec<&'a str> {
    let widths = [side, 4 * side, side].into_iter().flat_map(|width| vec![width; side]);
    if !rows.iter().map(Vec::len).eq(widths) {
        return rows.concat();
    }
    let face = |(band, place): (usize, usize)| {
        rows[band * side..][..side]
            .iter()
            .flat_map(move |row| &row[place * side..][..side])
            .copied()
    };
    [(0, 0), (1, 2), (1, 1), (2, 0), (1, 0), (1, 3)].into_iter().flat_map(face).collect()
}
