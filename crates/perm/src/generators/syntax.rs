//! Cutting a file of generators into statements, names and lists.

use crate::Perm;

/// Each statement without its comments, and the line that it starts on.
pub(super) fn statements(text: &str) -> Vec<(usize, String)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let (mut statements, mut open, mut is_ended) = (Vec::<(usize, String)>::new(), 0, true);
    let (mut is_first, mut title, mut is_echoing) = (true, None, false);
    for (number, line) in (1..).zip(lines) {
        let line = line.split('#').flat_map(|code| code.split("//")).next().unwrap_or("").trim();
        let (is_prompted, is_typed) =
            (line.starts_with('>'), line.starts_with('>') || line.starts_with("gap>"));
        let line = line.trim_start_matches("gap>").trim_start_matches('>').trim_start();
        // What GAP prints has no semicolons. It repeats what was typed, unless that asked for the
        // generators.
        if is_typed {
            is_echoing = line.ends_with(';')
                && !line.ends_with(";;")
                && !line.starts_with("GeneratorsOfGroup(");
        }
        let is_echo = is_echoing && !is_typed && !line.contains([';', '=']);
        if line.is_empty() || is_echo || is_typed && open == 0 && is_question(line) {
            continue;
        } else if std::mem::take(&mut is_first) && is_title(line) {
            title = Some((number, line.to_owned()));
            continue;
        }
        for part in line.split_inclusive(';').map(str::trim).filter(|&part| part != ";") {
            let goes_on = |text: &str| {
                let is_open = !is_ended && (is_prompted || split_name(text).0.is_some());
                open > 0 || text.ends_with(['=', '\\']) || is_open && part.starts_with('(')
            };
            match statements.last_mut().filter(|(_, text)| goes_on(text)) {
                Some((_, text)) if text.ends_with('\\') => _ = text.pop(),
                Some((_, text)) => text.push('\n'),
                None => statements.push((number, String::new())),
            }
            open += part.matches(['(', '[']).count() as isize;
            open = 0.max(open - part.matches([')', ']']).count() as isize);
            is_ended = part.ends_with(';');
            if let Some((_, text)) = statements.last_mut() {
                *text += if open > 0 { part } else { part.trim_end_matches(';') };
            }
        }
    }
    // A title by itself is more likely to be a mistake than a trivial group.
    if statements.is_empty() { title.into_iter().collect() } else { statements }
}

/// One call of a function of GAP's whose result is not kept, such as `Size(g);`.
fn is_question(line: &str) -> bool {
    let name = line.split_once('(').map_or("", |(name, _)| name.trim());
    let is_call = name.starts_with(char::is_uppercase)
        && name.len() > 2
        && name.chars().all(char::is_alphabetic);
    is_call
        && !["Group", "GroupWithGenerators", "GroupByGenerators", "Subgroup"].contains(&name)
        && line.ends_with(';')
        && line.trim_end_matches(';').ends_with(')')
        && !line.trim_end_matches(';').contains([';', '='])
}

/// Words that are neither an assignment, nor a list, nor a name and a permutation.
fn is_title(line: &str) -> bool {
    let starts_cycle = |rest: &str| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
        rest.is_empty() || rest.starts_with([',', '.', ')'])
    };
    let (name, body) = split_name(line);
    let is_generator = body.trim_start().strip_prefix(['(', '[']).is_some_and(starts_cycle)
        || body.parse::<Perm>().is_ok_and(|perm| !perm.is_identity());
    let is_code = line.contains('=') || line.starts_with("Group") && line.contains('(');
    line.starts_with(char::is_alphabetic) && !(is_code || name.is_some() && is_generator)
}

pub(super) fn split_name(statement: &str) -> (Option<&str>, &str) {
    let end = statement.find(|c: char| !c.is_alphanumeric() && !"_'".contains(c));
    let (name, rest) = statement.split_at(end.unwrap_or(0));
    if name.starts_with(char::is_alphabetic)
        && (name != "Group" || rest.contains('='))
        && !rest.starts_with('(')
    {
        (Some(name), rest.trim_start().trim_start_matches([':', '=']))
    } else {
        (None, statement)
    }
}

/// What is inside `Group( )` or `[ ]`, unless that is one permutation's images.
pub(super) fn gap_list(text: &str) -> Option<&str> {
    fn between(text: &str, open: char, close: char) -> Option<&str> {
        text.trim().strip_prefix(open)?.strip_suffix(close)
    }
    let group = text.trim().strip_prefix("Group").and_then(|rest| between(rest, '(', ')'));
    between(group.unwrap_or(text), '[', ']')
        .or(group)
        .filter(|list| !list.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

/// Splits at the commas that are outside brackets and do not come after a bare number.
pub(super) fn split_list(list: &str) -> Vec<&str> {
    let (mut open, is_images) = (0, list.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let items = list.split(|symbol| {
        open += i64::from("([".contains(symbol)) - i64::from(")]".contains(symbol));
        symbol == ',' && open == 0 && !is_images
    });
    items.filter(|item| !item.trim().is_empty()).collect()
}
