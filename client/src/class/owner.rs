//! Whose file or folder something is, by the name that Moodle, Blackboard or Brightspace gave it.

/// A student, as the download knows them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Owner {
    pub name: String,
    pub id: Option<String>,
    pub is_late: bool,
    /// The `id` is the one that Canvas's gradebook goes by.
    pub is_in_canvas: bool,
}

/// What a name at the top of a download says.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct ParsedName {
    pub owner: Owner,
    /// What the student called the file. It is empty for a folder.
    pub own_name: String,
    /// Of two files with one name, the one with the higher number came later.
    pub upload: u64,
}

impl Owner {
    pub fn called(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// It is the same for all of one student's files.
    pub fn key(&self) -> (String, Option<String>) {
        (self.name.clone(), self.id.clone())
    }
}

impl ParsedName {
    fn new(owner: Owner, own_name: &str) -> Self {
        Self { owner, own_name: own_name.to_owned(), upload: 0 }
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Ana Ruiz_5512_assignsubmission_file`, perhaps followed by `_` and a file's name.
pub(super) fn moodle(name: &str) -> Option<ParsedName> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let owner = match who.rsplit_once('_') {
        Some((name, id)) if is_number(id) => Owner { id: Some(id.into()), ..Owner::called(name) },
        // The default group has no number.
        _ => Owner::called(who.trim_end_matches('_')),
    };
    let own_name = what.split_once('_').map_or("", |(_kind, own_name)| own_name);
    Some(ParsedName::new(owner, own_name))
}

/// `Lab 1_aruiz_attempt_2025-03-04-10-15-00_bot.py`, or the attempt's receipt, which ends in `.txt`.
pub(super) fn blackboard(name: &str) -> Option<ParsedName> {
    let (before, after) = name.split_once("_attempt_")?;
    let (_title, user) = before.rsplit_once('_')?;
    let (time, rest) = after.split_at_checked("2025-03-04-10-15-00".len())?;
    let upload = time.replace('-', "").parse().ok()?;
    let own_name = rest.strip_prefix('_').unwrap_or("receipt.txt");
    Some(ParsedName { upload, ..ParsedName::new(Owner::called(user), own_name) })
}

/// `1234-5678 - Ana Ruiz - Mar 4, 2025 1015 AM - bot.py`. Its folders are named like the first part.
pub(super) fn brightspace(name: &str) -> Option<ParsedName> {
    let [numbers, person, time, own_name] = name.splitn(4, " - ").collect::<Vec<_>>()[..] else {
        return None;
    };
    let owner = Owner::called(&[numbers, person, time].join(" - "));
    numbers.split('-').all(is_number).then(|| ParsedName::new(owner, own_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> Option<String> {
        let ParsedName { owner, own_name, .. } =
            moodle(name).or_else(|| blackboard(name)).or_else(|| brightspace(name))?;
        Some(format!("{}|{}|{own_name}", owner.name, owner.id.unwrap_or_default()))
    }

    #[test]
    fn each_systems_names_are_read() {
        for (name, parts) in [
            ("Ana Ruiz_55_assignsubmission_file", "Ana Ruiz|55|"),
            ("Ana Ruiz_55_assignsubmission_file_", "Ana Ruiz|55|"),
            ("Ana Ruiz_55_assignsubmission_file_my_bot.py", "Ana Ruiz|55|my_bot.py"),
            ("Team_2_9_assignsubmission_onlinetext", "Team_2|9|"),
            ("Default group_assignsubmission_file", "Default group||"),
            ("Lab 1_aruiz_attempt_2025-03-04-10-15-00_a_b.py", "aruiz||a_b.py"),
            ("Lab 1_aruiz_attempt_2025-03-04-10-15-00.txt", "aruiz||receipt.txt"),
            ("12-56 - Ana Ruiz - Mar 4 - a - b.py", "12-56 - Ana Ruiz - Mar 4||a - b.py"),
        ] {
            assert_eq!(read(name).as_deref(), Some(parts));
        }
        for name in
            ["bot.py", "my_first_attempt_at_it.py", "a_b_attempt_éééééééééé.py", "a - b - c - d"]
        {
            assert_eq!(read(name), None);
        }
    }
}
