//! The paper's macros beside the shortest that do the same.

use quarterturn::harris::{Goal, MacroFinder, Tray, Word};

use crate::{Outcome, row};

/// Corner cubes have `K` on top and `R` below. Edge cubes have `W` and `B`, or two faces alike
/// where either may come up.
const UPRIGHT: &str = "KR.... WB.... KR.... WB.... WB.... KR.... WB.... KR....";
const EITHER_EDGE: &str = "KR.... WW.... KR.... WW.... WW.... KR.... WW.... KR....";
const HIDDEN_EDGE: &str = "XX.... ..XX.. XX.... WW.... WW.... XX.... WW.... XX....";
const OPEN_EDGE: &str = "XX.... ....XX XX.... WW.... WW.... XX.... WW.... XX....";

/// What each macro is for, its start, the colours on top at its end, and the paper's word.
const MACROS: [[&str; 4]; 10] = [
    ["Raise a hidden edge cube", HIDDEN_EDGE, "XWXWWXXX", "T (F T F^3 S)"],
    ["Raise an open edge cube", OPEN_EDGE, "XXXWWXWX", "T^2 (F T^2 F^3 S^2)"],
    ["Flip one corner cube", EITHER_EDGE, "KWKWWRWK", "T F T (F^3 S)^2 F^2 S (F T)^2 F^2 T"],
    ["Flip one corner cube", EITHER_EDGE, "RWKWWKWK", "T^2 (F S^2 F S F S)^2 S^2"],
    ["Flip one edge cube", UPRIGHT, "KBKWWKWK", "(T F)^10 F^2"],
    ["Flip one edge cube", UPRIGHT, "KBKWWKWK", "(T F)^14 F^2"],
    ["Flip the edge cubes", UPRIGHT, "KBKBBKBK", "S^4 F^2 T F T F S^2 F^3 S^2 F^3 S F T F S^3"],
    ["Flip the corner cubes", UPRIGHT, "RWRWWRWR", "(T^3 F T^3 F^2 S^2 F T^2 F S^3 F^2 T^2 F T)^4"],
    ["Flip the corner cubes", UPRIGHT, "RWRWWRWR", "(T F T F^3 T F T^2)^3 T^3 ((T F T F^3)^5 F)^4"],
    ["Flip the corner cubes", UPRIGHT, "RWRWWRWR", "(T^3 F S F T (F S^2)^4 F T F S F T^3 F)^2"],
];

pub(crate) fn print() -> Outcome {
    row(["Effect", "The paper's macro", "Letters, rolls", "Fewest letters", "Fewest rolls"]);
    row(["---"; 5]);
    for [effect, start, tops, text] in MACROS {
        let (start, word): (Tray, Word) = (start.parse()?, text.parse()?);
        let goal: Goal =
            tops.chars().map(|top| format!("{top}????? ")).collect::<String>().parse()?;
        let finder = MacroFinder::new(&goal).start(&start);
        let (letters, rolls) = (finder.in_macros()?, finder.in_rolls()?);
        let lengths = format!("{}, {}", word.letters().len(), word.rolls()?.len());
        row([
            effect,
            &format!("`{text}`"),
            if goal.is_met_by(&word.apply(&start)?) { &lengths } else { "fails" },
            &format!("{}: `{letters}`", letters.letters().len()),
            &rolls.letters().len().to_string(),
        ]);
    }
    Ok(())
}
