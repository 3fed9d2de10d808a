//! Positions as colours, against a cube of stickers that is turned in space.

use quarterturn_twisty::Definition;

use crate::formats::{assert_reads, assert_refused};

/// After `R`, as Kociemba's solvers write it.
const AFTER_R: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";

/// The stickers after each turn: a face, and the first and last layers that go clockwise with it.
fn facelets(side: i32, turns: &[(char, i32, i32)]) -> String {
    let mut points = Vec::new();
    for face in "URFDLB".chars() {
        for (row, column) in (0..side * side).map(|place| (place / side, place % side)) {
            let (down, right) = (2 * row + 1 - side, 2 * column + 1 - side);
            let point = match face {
                'U' => [right, side, down],
                'R' => [side, -down, -right],
                'F' => [right, -down, side],
                'D' => [right, -side, -down],
                'L' => [-side, -down, right],
                _ => [-right, -down, -side],
            };
            points.push((point, face));
        }
    }
    let homes = points.clone();
    for &(face, first, last) in turns {
        let place = "RUFLDB".find(face).unwrap();
        let (axis, sign) = (place % 3, if place < 3 { 1 } else { -1 });
        for (point, _) in &mut points {
            let layer = ((side + 1 - sign * point[axis]) / 2).clamp(1, side);
            if (first..=last).contains(&layer) {
                let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
                (point[a], point[b]) = (sign * point[b], -sign * point[a]);
            }
        }
    }
    homes.iter().map(|home| points.iter().find(|own| own.0 == home.0).unwrap().1).collect()
}

fn recoloured(facelets: &str, colours: [&str; 6], separator: &str) -> String {
    let colour = |letter| colours["URFDLB".find(letter).unwrap()];
    Vec::from_iter(facelets.chars().map(colour)).join(separator)
}

fn rows(facelets: &str, width: usize, separator: &str) -> String {
    let rows = facelets.as_bytes().chunks(width).map(|row| std::str::from_utf8(row).unwrap());
    Vec::from_iter(rows).join(separator)
}

#[test]
fn every_block_of_layers_turns_the_stickers_that_it_names() {
    assert_eq!(facelets(3, &[('R', 1, 1)]), AFTER_R);
    for side in 2..=7 {
        let cube = Definition::cube(side as usize).unwrap();
        let (mut turns, mut moves) = (Vec::new(), String::new());
        for last in 1..=side {
            for (first, face) in
                (1..=last).flat_map(|first| "RUFLDB".chars().map(move |face| (first, face)))
            {
                turns.push((face, first, last));
                moves += &match (first, turns.len() % 5) {
                    _ if first == last => format!("{last}{face} "),
                    (1, 0..2) => format!("{last}{face}w "),
                    (1, _) if side > 2 => format!("{last}{} ", face.to_lowercase()),
                    (_, 0..2) if side > 2 => format!("{first}-{last}{} ", face.to_lowercase()),
                    _ => format!("{first}-{last}{face}w "),
                };
            }
            assert_reads(&cube, &facelets(side, &turns), &[&moves]);
        }
        if side > 2 {
            let inner = [('L', 2, side - 1), ('D', 2, side - 1), ('F', 2, side - 1)];
            assert_reads(&cube, &facelets(side, &inner), &["m e s"]);
        }
    }
}

#[test]
fn colours_may_have_any_names_and_any_layout() {
    for side in 2..=5 {
        let (cube, width) = (Definition::cube(side).unwrap(), side);
        let turns: &[_] = if side == 2 { &[('R', 1, 1)] } else { &[('R', 1, 1), ('D', 1, 1)] };
        let plain = facelets(side as i32, turns);
        let letters = recoloured(&plain, ["Y", "O", "B", "W", "R", "G"], "");
        let words = ["white", "red", "green", "yellow", "orange", "blue"];
        let texts = [
            plain.to_lowercase(),
            rows(&plain, 1, " "),
            rows(&plain, width * width, " / "),
            rows(&plain, width, "\r\n"),
            rows(&letters, width * width, "\n"),
            format!("State: \"{letters}\""),
            recoloured(&plain, words, ", "),
            format!("[\"{}\"]", recoloured(&plain, words, "\", \"")),
            format!("[{}]", recoloured(&plain, ["0", "1", "2", "3", "4", "5"], ",")),
            recoloured(&plain, ["R", "U", "F", "D", "L", "B"], ""),
        ];
        for text in texts {
            // A 2x2x2 after `R` is as near to one after `L`, held another way.
            if side == 2 && text.to_uppercase().replace(|c: char| !c.is_alphabetic(), "") != plain {
                let read = crate::formats::read(&cube, &text);
                assert!(
                    ["R", "L"].iter().any(|own| read == [Ok(crate::after(&cube, own))]),
                    "{text}"
                );
            } else {
                assert_reads(&cube, &text, &[if side == 2 { "R" } else { "R D" }]);
            }
        }
    }
    let unfolded = "    UUF\n    UUF\n    UUF\n".to_owned()
        + &"LLL FFD RRR UBB\n".repeat(3)
        + &"    DDB\n".repeat(3);
    assert_reads(&Definition::cube(3).unwrap(), &(unfolded + "F"), &["R", "F"]);
}

#[test]
fn an_impossible_cube_is_never_read_as_moves() {
    let (cube, big) = (Definition::cube(3).unwrap(), Definition::cube(4).unwrap());
    let changed =
        |place: usize, letter| format!("{}{letter}{}", &AFTER_R[..place], &AFTER_R[place + 1..]);
    for (width, separator) in [(54, ""), (1, " "), (9, " "), (9, "\n"), (3, "\n")] {
        let written = |facelets: &str| rows(facelets, width, separator);
        assert_refused(
            &cube,
            &written(&changed(8, "L")),
            "corner at U9 R1 F3 (UFR) has the colours L R D",
        );
        assert_refused(&cube, &written(&changed(7, "D")), "one too many");
        assert_refused(&cube, &written(&changed(8, "")), "53 stickers");
        assert_refused(&cube.to_tws().unwrap().parse().unwrap(), &written(AFTER_R), "built-in");
    }
    assert_refused(&big, AFTER_R, "54 stickers");
    assert_refused(&big, &rows(AFTER_R, 1, " "), "54 stickers");
}

#[test]
fn moves_are_not_taken_for_colours() {
    let pocket = Definition::cube(2).unwrap();
    for (text, moves) in
        [("R U ".repeat(12), "(R U)12"), ("U R F D L B ".repeat(4), "(U R F D L B)4")]
    {
        assert_reads(&pocket, &text, &[moves]);
    }
    let pairs = ["U R", "F D", "L B"].repeat(4);
    assert_reads(&pocket, &pairs.join("\n"), &pairs);
}

#[test]
fn reid_names_the_cubie_in_each_slot() {
    let cube = Definition::cube(3).unwrap();
    let solved = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
    let after_r = "UF FR UB UL DF BR DB DL DR FL UR BL FDR FRU UBL ULF BRD DFL DLB BUR";
    assert_reads(&cube, &format!("{solved}\n{after_r}"), &["", "R"]);
    assert_refused(&cube, &solved[3..], "12 edges");
    assert_refused(&cube, &solved.replace("UFR", "URF"), "corner at U9 R1 F3");
    for other in [
        Definition::cube(2).unwrap(),
        Definition::cube(4).unwrap(),
        cube.to_tws().unwrap().parse().unwrap(),
    ] {
        assert_refused(&other, after_r, "position");
    }
}

#[test]
fn a_line_of_colours_gives_positions_their_words() {
    let rings: Definition = "colours: red red blue tan\nS = (1,2,3,4)\nF = (1,2)".parse().unwrap();
    assert_reads(&rings, "tan red red blue\nBLUE; TAN; RED; RED\nS F", &["S", "S2", "S F"]);
    assert_refused(&rings, "tan red blue blue", "1 of the colour red");
    assert_refused(&rings, "tan red red pink", "pink");

    let alike: Definition = "colours: RRBB\nR = (1,2,3,4)\nB = (1,2)".parse().unwrap();
    assert_refused(&alike, "B R R B", "colours or moves");
    assert_reads(&alike, "colours: BRRB\n(B R R B)\nR R R B", &["R", "B R2 B", "R' B"]);
}
