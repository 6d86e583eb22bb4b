//! Sorts the items of a download into students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::canvas::CanvasNames;
use super::clutter::why_no_player;
use super::item::Item;
use super::owner::{Owner, ParsedName, blackboard, brightspace, moodle};
use super::student::Student;

/// One student's folder may hold just these, but a folder of students does not.
const PARTS_OF_A_PROJECT: [&str; 3] = ["src", "test", "tests"];

#[derive(Default)]
pub struct Class {
    /// In order of path.
    pub students: Vec<Student>,
    /// What belongs to no student, and why.
    pub skipped: Vec<(PathBuf, &'static str)>,
}

pub(super) fn group(download: &Path, mut items: Vec<Item>, is_zipped: bool) -> Class {
    let mut top = download.to_owned();
    while let Some(wrapper) = wrapper(&items, is_zipped && top == download) {
        top.push(wrapper);
        items.retain_mut(|item| {
            item.parts.remove(0);
            !item.parts.is_empty()
        });
    }
    items.sort_by(|a, b| a.parts.cmp(&b.parts));

    let canvas = CanvasNames::recognise(&loose_names(&items));
    let mut class = Class::default();
    let mut places = BTreeMap::new();
    let mut unowned = Vec::new();
    for item in items {
        let Some(parsed) = parse_name(&item, canvas.as_ref()) else {
            unowned.push(item);
            continue;
        };
        let place = *places.entry(parsed.owner.key()).or_insert_with(|| {
            class.students.push(Student::new(parsed.owner.clone(), &top, &item.parts[0]));
            class.students.len() - 1
        });
        class.students[place].add(parsed, item);
    }
    for item in unowned {
        match why_no_student(&item.parts[0], !places.is_empty()) {
            Some(why) => class.skipped.push((top.join(item.path()), why)),
            None => class.students.push(Student::of_file(&top, item)),
        }
    }
    class.students.sort_by(|a, b| a.path().cmp(b.path()));
    class
}

/// The one folder that holds everything, unless it is the folder of a class's only student.
fn wrapper(items: &[Item], is_top_of_archive: bool) -> Option<String> {
    let name = &items.first()?.parts[0];
    if items.iter().any(|item| item.is_loose() || item.parts[0] != *name) || moodle(name).is_some()
    {
        return None;
    }
    let inside = |item: &Item| Item { parts: item.parts[1..].to_vec(), ..item.clone() };
    let inside: Vec<Item> = items.iter().filter(|item| item.parts.len() > 1).map(inside).collect();
    let files = loose_names(&inside);
    let players = files.iter().filter(|name| why_no_student(name, true).is_none()).count();
    let folders: BTreeSet<_> =
        inside.iter().filter(|item| !item.is_loose()).map(|item| item.parts[0].as_str()).collect();

    let has_known_names = CanvasNames::recognise(&files).is_some()
        || inside.iter().any(|item| known_name(&item.parts[0]).is_some());
    let is_a_project = PARTS_OF_A_PROJECT.iter().any(|part| folders.contains(part));
    // Zipping a folder puts it at the top, so there it need not have been meant as a student.
    let students = if is_top_of_archive {
        folders.len() + players
    } else {
        folders.len().saturating_sub(players)
    };
    (has_known_names || (students > 1 && !is_a_project)).then(|| name.clone())
}

fn loose_names(items: &[Item]) -> Vec<&str> {
    items.iter().filter(|item| item.is_loose()).map(|item| item.parts[0].as_str()).collect()
}

/// `None` for a loose file whose name tells of no owner.
fn parse_name(item: &Item, canvas: Option<&CanvasNames>) -> Option<ParsedName> {
    let name = &item.parts[0];
    if item.is_loose() {
        return known_name(name).or_else(|| canvas?.read(name));
    }
    let owner = moodle(name).map_or_else(|| Owner::called(name), |parsed| parsed.owner);
    Some(ParsedName { owner, own_name: String::new(), upload: 0 })
}

fn known_name(name: &str) -> Option<ParsedName> {
    moodle(name).or_else(|| blackboard(name)).or_else(|| brightspace(name))
}

fn why_no_student(name: &str, lies_beside_students: bool) -> Option<&'static str> {
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    let is_a_list = ["html", "txt", "xlsx"].iter().any(|known| extension == *known);
    why_no_player(name)
        .or((lies_beside_students && is_a_list).then_some("it belongs to no student"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::item::Content;

    #[track_caller]
    fn check(is_zipped: bool, paths: &[&str], students: &[&str]) {
        let item = |path: &&str| Item {
            parts: path.split_terminator('/').map(String::from).collect(),
            content: if path.ends_with('/') { Content::Folder } else { Content::File(path.into()) },
        };
        let class = group("hw".as_ref(), paths.iter().map(item).collect(), is_zipped);
        assert_eq!(class.students.iter().map(Student::name).collect::<Vec<_>>(), students);
    }

    #[test]
    fn each_layout_gives_a_row_a_student() {
        for is_zipped in [false, true] {
            for wrapper in ["", "export/"] {
                let check = |paths: &[&str], students| {
                    let paths: Vec<_> = paths.iter().map(|it| format!("{wrapper}{it}")).collect();
                    check(
                        is_zipped,
                        &paths.iter().map(String::as_str).collect::<Vec<_>>(),
                        students,
                    );
                };
                check(&["a_1_11_x.py", "a_1_12_y.py", "b_2_13_x.py"], &["a", "b"]);
                check(
                    &["A_1_assignsubmission_file/x", "A_1_assignsubmission_onlinetext/y"],
                    &["A"],
                );
                check(&["A_1_assignsubmission_file_x", "A_2_assignsubmission_file_x"], &["A", "A"]);
                check(
                    &["s_1/x.py", "s_2/", "submission_metadata.yml", "index.html"],
                    &["s_1", "s_2"],
                );
            }
        }
        check(false, &["ada.py", "bob.rkt", "cy.pdf", "README.md"], &["ada", "bob", "cy"]);
        check(true, &["class/ada.py", "class/bob.py"], &["ada", "bob"]);
    }

    #[test]
    fn the_folder_of_an_only_student_is_no_wrapper() {
        check(false, &["ada/bot.py", "ada/helpers.py"], &["ada"]);
        check(true, &["ada/bot.py", "ada/README.md"], &["ada"]);
        check(true, &["ada/src/bot.py", "ada/tests/test.py"], &["ada"]);
    }
}
