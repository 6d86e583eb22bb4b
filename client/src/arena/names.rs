//! A name of its own for each player.

use std::collections::HashSet;

use super::entry::Entry;

/// A player that had to take another name.
#[derive(Debug, PartialEq, Eq)]
pub struct Clash {
    pub file: String,
    pub wanted: String,
    pub given: String,
}

/// Adds `-2`, `-3` and so on to names that are taken, in order of path.
pub fn make_unique<'a>(players: impl Iterator<Item = (&'a Entry, &'a mut String)>) -> Vec<Clash> {
    let mut players: Vec<_> = players.collect();
    players.sort_by_key(|(entry, _)| entry.path());
    // Whoever is really called `ada-2` stays so.
    let mut taken: HashSet<String> = players.iter().map(|(_, name)| (*name).clone()).collect();
    let mut seen = HashSet::new();
    let mut clashes = Vec::new();
    for (entry, name) in players {
        let is_first = seen.insert(name.clone());
        if is_first {
            continue;
        }
        let mut numbered = (2..=u64::MAX).map(|number| format!("{name}-{number}"));
        let given = numbered.find(|given| !taken.contains(given)).expect("a number is free");
        taken.insert(given.clone());
        clashes.push(Clash { file: entry.to_string(), wanted: name.clone(), given: given.clone() });
        *name = given;
    }
    clashes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::Spec;

    #[test]
    fn clashes_are_numbered_in_order_of_path_around_real_names() {
        let entries = ["c/a.py", "b/a.py", "d/a-2.py", "a.py"]
            .map(|path| Entry::Player(Spec::from_file(path.as_ref()).into()));
        let mut names = entries.each_ref().map(Entry::name);
        assert_eq!(make_unique(entries.iter().zip(&mut names)).len(), 2);
        assert_eq!(names, ["a-4", "a-3", "a-2", "a"]);
    }
}
