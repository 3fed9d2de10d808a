use quarterturn_core::laws::{Laws, Violation};
use quarterturn_core::{ListedGoals, Puzzle, Ranked};
use quarterturn_puzzles::SolveError;
use quarterturn_puzzles::cube::{Face, QuarterTurn};
use quarterturn_puzzles::insanity::*;
use quarterturn_search::*;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

const ARTICLE: &str = "001231 112301 233011 320111";

fn set(text: &str) -> Insanity {
    text.parse().unwrap()
}

#[test]
fn it_obeys_the_laws() -> Result<(), Violation> {
    let set = set(ARTICLE);
    Laws::new(&set, set.start()).puzzle()?.reversible()?.listed_goals()?.ranked()?.packed()?;
    Ok(())
}

/// The layers come from an independent breadth-first search.
#[test]
fn every_scramble_of_the_articles_set_takes_at_most_eight_turns() {
    let article = set(ARTICLE);
    let table = Enumeration::ranked(&article).table().unwrap();
    assert_eq!(table.layer_counts(), [8, 192, 2032, 12416, 47512, 110272, 113648, 43008, 2688]);
    for placement in (0..article.rank_count()).step_by(331).map(|rank| article.unrank(rank)) {
        let scrambled = article.placed(&placement);
        let solution = scrambled.solve().unwrap();
        assert_eq!(Some(solution.cost()), table.distance(&placement));
        assert_eq!(solution.moves().len(), solution.cost() as usize);
        assert!(scrambled.after(solution.moves()).unwrap().is_solved());
        assert_eq!(Solver::new(&scrambled).placements(), Ok(8));
    }
}

#[test]
fn placements_and_turns_match_brute_force() {
    let mut rng = StdRng::seed_from_u64(6);
    for case in 0..30 {
        let (cubes, colours) = (1 + case % 3, rng.random_range(2..5));
        let mut cube =
            || (0..6).map(|_| rng.random_range(0..colours).to_string()).collect::<String>();
        let set = set(&(0..cubes).map(|_| cube()).collect::<Vec<_>>().join(" "));
        let solves = |&rank: &u64| {
            let placement = set.unrank(rank);
            let row: Vec<_> =
                set.cubes().iter().zip(placement.rotations()).map(|(c, &r)| c.turned(r)).collect();
            let differs = |face| {
                (0..cubes).all(|a| (0..a).all(|b| row[a].colour(face) != row[b].colour(face)))
            };
            Face::ALL[..4].iter().copied().all(differs)
        };
        let expected = (0..set.rank_count()).filter(solves).count();
        assert_eq!(
            (Solver::new(&set).placements(), set.goals().count()),
            (Ok(expected as u128), expected)
        );
        let fewest =
            BreadthFirst::new(&set).solve(&set.start()).ok().map(|solution| solution.cost());
        assert_eq!(set.solve().ok().map(|solution| solution.cost()), fewest, "{set}");
    }
}

/// The counts come from an independent brute force.
#[test]
fn larger_sets_have_their_known_counts() {
    for (text, placements) in [
        ("012333 030121 102320 033120", 40),
        ("303044 203410 242410 200002 113231", 256),
        ("501425 204313 241401 005345 203531 433115", 8),
        ("541022 325153 042553 340444 355330 211355", 0),
    ] {
        let set = set(text);
        assert_eq!(Solver::new(&set).placements(), Ok(placements));
        match set.solve() {
            Ok(solution) => {
                assert!(set.is_goal(&set.replay(&set.start(), solution.into_moves()).unwrap()))
            }
            Err(error) => assert!(
                placements == 0 && matches!(error, SolveError::Unsolvable(Unsolvable::NoPlacement))
            ),
        }
    }
}

#[test]
fn sets_read_the_same_however_they_are_typed() {
    for text in [
        "[001231],[112301],[233011],[320111]",
        "My set\r\n001231 # first\r\n\r\n112301\r\n233011;320111",
        "[0,0,1,2,3,1] [1,1,2,3,0,1] [2,3,3,0,1,1] [3,2,0,1,1,1]",
    ] {
        assert_eq!(set(text), set(ARTICLE));
    }
    assert_eq!(Solver::new(&set("rrybgy yybgry bggryy gbryyy")).placements(), Ok(8));
    for (text, words) in [
        ("", "from 1 to 64"),
        ("001231 11-301", "cube 2 has `-`"),
        ("RRrBGY", "same colour"),
        (&"001231 ".repeat(65), "from 1 to 64"),
    ] {
        assert!(text.parse::<Insanity>().unwrap_err().to_string().contains(words), "{text}");
    }
    assert_eq!(set(ARTICLE).after(&[Turn::new(4, QuarterTurn::X)]).unwrap_err().index(), 0);
}
