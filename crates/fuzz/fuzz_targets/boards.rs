//! Numbered boards, sizes and moves.
#![no_main]

use quarterturn::grid::{Direction, Size};
use quarterturn::sliding::{Board, Goal, Moves, Solver, read_boards};
use quarterturn_fuzz::parsed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (size, _) = (parsed::<Size>(text.lines().next().unwrap_or("")), parsed::<Direction>(text));
    let _ = Direction::parse_all(text).map_err(|error| error.to_string());
    if text.parse::<Moves>().is_ok_and(|moves| moves.len() < 10_000) {
        parsed::<Moves>(text);
    }
    for board in read_boards(text, size)
        .filter_map(|board| board.map_err(|e| e.to_string()).ok())
        .chain(parsed(text))
    {
        let goal = Board::solved(board.size(), Goal::BlankLast);
        if let Ok(solution) = Solver::new(&goal).solve_any(&board) {
            assert_eq!(board.after(solution.moves()).unwrap(), goal);
        }
    }
});
