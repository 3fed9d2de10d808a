//! Draws the manual's pictures under the folder that the first argument names.
//!
//! In the checkout that is `crates`. The plot of layers needs 1 GB of memory.

use std::path::PathBuf;

use quarterturn::insanity::{self, Insanity};
use quarterturn::search::{LayerCounter, Limits};
use quarterturn::sliding::{self, Board, GraphPuzzle};
use quarterturn::twisty::{self, Alg, Definition, Twisty};
use quarterturn::{LayerPlot, harris};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn rolling_solution() -> Outcome<String> {
    let (start, goal) = (harris::Problem::Classic.start(), harris::Problem::Classic.goal());
    let solution = harris::Solver::in_operators(&start, &goal).solve()?;
    Ok(harris::Drawing::solution(&start, solution.moves())?.svg())
}

fn farthest_tray() -> Outcome<String> {
    Ok(harris::Drawing::tray(&"1ur 2dl 3ur 4dr 5dr 6ur 7dl 8ur".parse()?).svg())
}

fn identical_layers() -> Outcome<String> {
    let layers = harris::Space::identical()
        .layers::<harris::Operator>(&LayerCounter::new().limits(Limits::new().memory(2 << 30)))?;
    Ok(LayerPlot::new(&layers).unit("operators").svg())
}

fn insanity_graph() -> Outcome<String> {
    let graph = insanity::Graph::new(&"RRYBGY YYBGRY BGGRYY GBRYYY".parse::<Insanity>()?);
    Ok(graph.svg(graph.solutions(&Limits::new())?.first()))
}

fn board() -> Outcome<String> {
    Ok("14 13 15 7 / 11 12 9 5 / 6 0 2 1 / 4 8 10 3".parse::<Board>()?.svg())
}

fn sliding_solution() -> Outcome<String> {
    let board: Board = "4 1 3 / 7 2 6 / 5 0 8".parse()?;
    Ok(sliding::Drawing::solution(&board, board.solve()?.moves())?.svg())
}

fn chameleon() -> Outcome<String> {
    let puzzle = GraphPuzzle::new(&sliding::Graph::chameleon(), &"хамелеон_".parse()?)?;
    let start = "хмеалеон_".parse()?;
    let solution = puzzle.solve(&start, &Limits::new())?;
    Ok(sliding::Drawing::on_graph(&puzzle, &puzzle.state(&start)?, solution.moves())?.svg())
}

fn skewb_layers() -> Outcome<String> {
    let layers = Twisty::new(&Definition::built_in("skewb")?)?.layers(&LayerCounter::new())?;
    Ok(LayerPlot::new(&layers).unit("turns").svg())
}

fn cube_net() -> Outcome<String> {
    Ok(twisty::Drawing::position(&Definition::cube(3)?, "R U R' U'".parse::<Alg>()?)?.svg())
}

fn corner_cases() -> Outcome<String> {
    let step = Twisty::builder(&Definition::cube(2)?).moves("U R F").step("oll").build()?;
    let (cases, solver) = (step.cases(&Limits::new())?, twisty::Solver::new(&step));
    let algorithms =
        cases[1..].iter().map(|case| Ok((case, step.spell(solver.solve(case)?.moves()))));
    Ok(twisty::Drawing::cases(&step, algorithms.collect::<Outcome<Vec<_>>>()?)?.svg())
}

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    for name in ["puzzles", "twisty"] {
        std::fs::create_dir_all(folder.join(name).join("pictures"))?;
    }
    for (name, svg) in [
        ("puzzles/pictures/rolling-solution.svg", rolling_solution()?),
        ("puzzles/pictures/farthest-tray.svg", farthest_tray()?),
        ("puzzles/pictures/identical-layers.svg", identical_layers()?),
        ("puzzles/pictures/insanity-graph.svg", insanity_graph()?),
        ("puzzles/pictures/board.svg", board()?),
        ("puzzles/pictures/sliding-solution.svg", sliding_solution()?),
        ("puzzles/pictures/chameleon.svg", chameleon()?),
        ("twisty/pictures/skewb-layers.svg", skewb_layers()?),
        ("twisty/pictures/cube-net.svg", cube_net()?),
        ("twisty/pictures/corner-cases.svg", corner_cases()?),
    ] {
        std::fs::write(folder.join(name), svg)?;
    }
    Ok(())
}
