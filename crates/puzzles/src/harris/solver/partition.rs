//! Dealing the cubes into groups whose distances add. A roll moves one cube, so any deal will do.

use quarterturn_core::{Abstraction, Partition};

use super::demand::{Demand, Lie};
use super::pattern::{Arrangement, Pattern};
use super::route::{Route, Waypoint};
use crate::grid::{Cell, Direction, Isometry, Size};
use crate::harris::Rolling;
use crate::harris::geometry::{MAX_CELLS, isometries};
use crate::harris::position::LOOKS;

/// A way to split the cubes into groups. It is given a cube's place along the [`spiral`], and names
/// its group. Neighbours along the rim have neighbouring places, whatever the size of the tray.
pub(super) type Deal = fn(usize) -> usize;

/// The cells from the first corner clockwise and inwards.
fn spiral(size: Size) -> Vec<Cell> {
    let mut cells = vec![Cell::new(0)];
    let ways = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for way in ways.into_iter().cycle().take(size.cell_count()) {
        while let Some(next) =
            size.neighbour(cells[cells.len() - 1], way).filter(|c| !cells.contains(c))
        {
            cells.push(next);
        }
    }
    cells
}

/// Some of the cubes, and how to look them up in their table. The table may be of a turned or
/// mirrored tray, since groups that are images of each other share one.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) pattern: Pattern,
    /// What takes the real tray to the table's, and what that makes of each direction.
    isometry: Isometry,
    directions: [Direction; 4],
    /// The group's cubes in the pattern's order, and each cube's place in that list.
    cubes: Vec<usize>,
    places: [u8; MAX_CELLS],
    /// What a cube adds to the index within a block, by its cell and look.
    digits: [[u32; LOOKS]; MAX_CELLS],
}

/// The problem after the tray is turned or mirrored in one way.
struct View {
    isometry: Isometry,
    /// Where the gap must end.
    gap: Cell,
    /// For each cube, what the goal asks of it, and the ways that it can lie.
    demands: Vec<Demand>,
    lies: Vec<Vec<Lie>>,
}

impl View {
    fn new(rolling: &Rolling, starts: &[Cell], isometry: Isometry) -> Self {
        let demand = |(cube, &start)| Demand::new(rolling, cube, start, isometry);
        let (demands, lies) = starts.iter().enumerate().map(demand).unzip();
        let gap = isometry.cell(rolling.size(), rolling.goal().gap());
        Self { isometry, gap, demands, lies }
    }

    /// The demands on `cubes` in rising order, and the cubes in that order. Sorting makes a table
    /// independent of how the cubes are numbered.
    fn sorted(&self, cubes: &[usize]) -> (Vec<Demand>, Vec<usize>) {
        let mut cubes = cubes.to_vec();
        cubes.sort_by_key(|&cube| (&self.demands[cube], cube));
        (cubes.iter().map(|&cube| self.demands[cube].clone()).collect(), cubes)
    }
}

/// Makes [`Groups`] of a problem's cubes.
pub(super) struct Dealer {
    size: Size,
    /// One for each symmetry of the tray, with the identity first.
    views: Vec<View>,
    /// The cubes along the spiral.
    order: Vec<usize>,
    /// Whether the goal has just one cell for each cube.
    pub(super) has_homes: bool,
}

impl Dealer {
    pub(super) fn new(rolling: &Rolling) -> Self {
        let size = rolling.size();
        let starts: Vec<_> = rolling.start().cubes(size).map(|(cell, _)| cell).collect();
        let views: Vec<_> =
            isometries(size).map(|isometry| View::new(rolling, &starts, isometry)).collect();
        // Cubes with fixed homes are dealt by home, so that every start has the same tables.
        let homes: Option<Vec<_>> = views[0].demands.iter().map(Demand::home).collect();
        let (has_homes, cells) = (homes.is_some(), homes.unwrap_or(starts));
        // If the gap is not at the spiral's end, the cube that is there takes the gap's place.
        let cube_in = |wanted: Cell| cells.iter().position(|&cell| cell == wanted);
        let mut order: Vec<_> = spiral(size).into_iter().map(cube_in).collect();
        let innermost = order.pop().flatten();
        let order = order.into_iter().filter_map(|cube| cube.or(innermost)).collect();
        Self { size, views, order, has_homes }
    }

    /// Groups that mirror each other have the same views in another order. Each takes its least, so
    /// they arrive at one pattern, and share its table.
    fn group(&self, cubes: &[usize]) -> Group {
        let view = self.views.iter().min_by_key(|view| (view.gap, view.sorted(cubes)));
        let view = view.expect("the identity gives a view");
        let (demands, cubes) = view.sorted(cubes);
        let pattern = Pattern::new(self.size, demands, view.gap);
        let (mut places, mut digits) = ([0; MAX_CELLS], [[0; LOOKS]; MAX_CELLS]);
        for (place, &cube) in cubes.iter().enumerate() {
            places[cube] = place as u8;
            for lie in &view.lies[cube] {
                digits[lie.cell.index()][lie.look.index()] =
                    u32::from(lie.class) * pattern.stride(place) as u32;
            }
        }
        let directions = Direction::ALL.map(|direction| view.isometry.direction(direction));
        Group { pattern, isometry: view.isometry, directions, cubes, places, digits }
    }

    pub(super) fn deal(&self, deal: Deal) -> Groups {
        let mut owners = [0; MAX_CELLS];
        for (place, &cube) in self.order.iter().enumerate() {
            owners[cube] = deal(place) as u8;
        }
        let members =
            |group| (0..self.order.len()).filter(|&cube| owners[cube] == group).collect::<Vec<_>>();
        let groups = (0..).map(members).take_while(|cubes| !cubes.is_empty());
        Groups { groups: groups.map(|cubes| self.group(&cubes)).collect(), owners }
    }
}

impl Abstraction<Route> for Group {
    type Image = Pattern;

    #[inline(always)]
    fn image(&self) -> &Pattern {
        &self.pattern
    }

    fn project(&self, Waypoint { position, .. }: &Waypoint) -> Arrangement {
        let size = self.pattern.size();
        let (seen, mut index) = (|cell| self.isometry.cell(size, cell), 0);
        let mut cells = vec![Cell::default(); self.cubes.len()];
        for (cell, look) in
            position.cubes(size).filter(|(_, look)| self.cubes.contains(&look.cube()))
        {
            cells[usize::from(self.places[look.cube()])] = seen(cell);
            index += self.digits[cell.index()][look.index()];
        }
        Arrangement { block: self.pattern.block(&cells, seen(position.gap())), index }
    }

    #[inline(always)]
    fn follow(
        &self,
        before: &Arrangement,
        parent: &Waypoint,
        direction: Direction,
        child: &Waypoint,
    ) -> Arrangement {
        // The cube that rolled is now where the gap was, and only its digit changes.
        let (from, to) = (child.position.gap(), parent.position.gap());
        let (old, new) = (parent.position.look(from), child.position.look(to));
        let roll = (self.places[old.cube()].into(), self.directions[direction as usize]);
        let index = before.index - self.digits[from.index()][old.index()]
            + self.digits[to.index()][new.index()];
        Arrangement { block: self.pattern.block_after(before.block, roll), index }
    }
}

/// All the cubes, each in one group.
#[derive(Clone, Debug)]
pub(super) struct Groups {
    groups: Vec<Group>,
    /// The group of each cube.
    owners: [u8; MAX_CELLS],
}

impl Partition<Route> for Groups {
    type Part = Group;

    #[inline(always)]
    fn parts(&self) -> &[Group] {
        &self.groups
    }

    #[inline(always)]
    fn part_moved(&self, parent: &Waypoint, _: Direction, child: &Waypoint) -> usize {
        self.owners[parent.position.look(child.position.gap()).cube()].into()
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::laws::{Laws, Violation};

    use super::*;
    use crate::harris::{Goal, Operator, Problem, Tray};

    #[test]
    fn groups_and_patterns_obey_the_laws() -> Result<(), Violation> {
        let off_centre = Tray::solved().after(&Direction::parse_all("URDD").unwrap()).unwrap();
        for (start, goal) in [
            (Tray::solved(), Goal::default()),
            (off_centre, Goal::from(off_centre)),
            (Problem::Hidden.start(), Problem::Hidden.goal()),
        ] {
            let route = Route::new::<Direction>(&start, &goal);
            let groups = Dealer::new(&route.rolling).deal(|place| [0, 1, 0, 0, 1, 2, 0, 1][place]);
            Laws::new(&route, route.start()).puzzle()?.partition(&groups)?;
            for Group { pattern, .. } in &groups.groups {
                let goal = quarterturn_core::ListedGoals::goals(pattern).next().unwrap();
                Laws::new(pattern, goal)
                    .walks(16, 32)
                    .reversible()?
                    .listed_goals()?
                    .ranked()?
                    .blocks()?;
            }
        }
        let route = Route::new::<Operator>(&Tray::solved(), &Goal::default());
        Laws::new(&route, route.start()).puzzle()?;
        Ok(())
    }
}
