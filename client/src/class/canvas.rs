//! The names in a download from Canvas: `NAME[_LATE]_USER_ATTACHMENT_ORIGINAL`.
//!
//! The student's name and the file's may hold numbers too, as in `team_2_4821_90017_2024_bot.py`.
//! A download's attachment numbers are about equally long, which tells them from others.

use super::owner::{Owner, ParsedName, is_number};

/// What Canvas puts in place of an attachment's number and name, for a text or a link.
const NO_FILES: [&str; 2] = ["text.html", "link.html"];

const UUID_LENGTH: usize = 36;

pub(super) struct CanvasNames {
    attachment_digits: Option<usize>,
}

/// One way to read a name.
struct Reading<'a> {
    /// The name, and `LATE`.
    before: &'a [&'a str],
    user: &'a str,
    attachment: &'a str,
    original: &'a [&'a str],
}

impl CanvasNames {
    /// `None` unless these, the names of a download's loose files, are mostly Canvas's.
    pub fn recognise(names: &[&str]) -> Option<Self> {
        let mut digits = Vec::new();
        for name in names {
            if let [only] = &readings(&name.split('_').collect::<Vec<_>>())[..] {
                digits.push(only.attachment.len());
            }
        }
        digits.sort_unstable();
        let canvas = Self { attachment_digits: digits.get(digits.len() / 2).copied() };
        let read: Vec<ParsedName> = names.iter().filter_map(|name| canvas.read(name)).collect();
        let is_mostly = !read.is_empty() && 2 * read.len() >= names.len();
        (is_mostly && !is_named_by_hand(&read)).then_some(canvas)
    }

    pub fn read(&self, name: &str) -> Option<ParsedName> {
        let parts: Vec<&str> = name.split('_').collect();
        anonymous(&parts).or_else(|| self.of_a_file(&parts)).or_else(|| of_no_file(&parts))
    }

    fn of_a_file(&self, parts: &[&str]) -> Option<ParsedName> {
        let unlikeliness = |reading: &Reading<'_>| {
            let follows_late = reading.before.last() == Some(&"LATE");
            let digits = reading.attachment.len();
            let oddness = self.attachment_digits.map_or(0, |usual| usual.abs_diff(digits));
            (!follows_late, reading.user.len() == 1, oddness, reading.user.len() > digits)
        };
        let reading = readings(parts).into_iter().min_by_key(unlikeliness)?;
        Some(ParsedName {
            owner: owner(reading.before, reading.user),
            own_name: without_copy_number(&reading.original.join("_")),
            upload: reading.attachment.parse().unwrap_or(0),
        })
    }
}

/// Like `hw_1_2_ada.py` and `hw_1_3_bob.py`, or `ada_2024_11_hw.py` and `bob_2024_11_hw.py`.
fn is_named_by_hand(files: &[ParsedName]) -> bool {
    let Owner { name, id, .. } = &files[0].owner;
    let have_one_id = id.is_some() && files.iter().all(|file| file.owner.id == *id);
    let have_one_name = files.iter().all(|file| file.owner.name == *name);
    let have_small_numbers = files.len() > 1 && files.iter().all(|file| file.upload < 100);
    have_one_id && (!have_one_name || have_small_numbers)
}

fn readings<'a>(parts: &'a [&'a str]) -> Vec<Reading<'a>> {
    let reading = |at: usize| match &parts[at..] {
        [user, attachment, original @ ..] if !original.is_empty() => {
            // A date, as in `hw_2024_01_ada.py`, is no such pair.
            let is_an_id = |part: &str| is_number(part) && (part == "0" || !part.starts_with('0'));
            (is_an_id(user) && is_an_id(attachment)).then_some(Reading {
                before: &parts[..at],
                user,
                attachment,
                original,
            })
        }
        _ => None,
    };
    (1..parts.len()).filter_map(reading).collect()
}

/// `NAME[_LATE]_USER_text.html`
fn of_no_file(parts: &[&str]) -> Option<ParsedName> {
    let [before @ .., user, own_name] = parts else { return None };
    let fits = !before.is_empty() && is_number(user) && NO_FILES.contains(own_name);
    fits.then(|| ParsedName { owner: owner(before, user), own_name: (*own_name).into(), upload: 0 })
}

/// `[LATE_]anon_ID_ATTACHMENT_ORIGINAL`. The gradebook does not know that id.
fn anonymous(parts: &[&str]) -> Option<ParsedName> {
    let not_late = parts.strip_prefix(&["LATE"]);
    let (id, upload, original) = match not_late.unwrap_or(parts) {
        ["anon", id, own_name] if NO_FILES.contains(own_name) => (id, 0, (*own_name).into()),
        ["anon", id, attachment, original @ ..] => {
            (id, attachment.parse().ok()?, original.join("_"))
        }
        _ => return None,
    };
    let owner = Owner { is_late: not_late.is_some(), ..Owner::called(&format!("anon_{id}")) };
    Some(ParsedName { owner, own_name: without_copy_number(&original), upload })
}

fn owner(before: &[&str], user: &str) -> Owner {
    let not_late = before.strip_suffix(&["LATE"]);
    Owner {
        name: not_late.unwrap_or(before).join("_"),
        id: Some(user.to_owned()),
        is_late: not_late.is_some(),
        is_in_canvas: true,
    }
}

/// Canvas calls a second `helpers.py` `helpers-1.py`, and after the seventh it adds a UUID.
fn without_copy_number(name: &str) -> String {
    let Some((stem, extension)) = name.rsplit_once('.') else { return name.to_owned() };
    let without = |length: usize, is_added: fn(char) -> bool| {
        let (own, added) = stem.split_at_checked(stem.len().checked_sub(length)?)?;
        own.strip_suffix('-').filter(|own| !own.is_empty() && added.chars().all(is_added))
    };
    let own = without(UUID_LENGTH, |c| c.is_ascii_hexdigit() || c == '-')
        .or_else(|| without(1, |c| c.is_ascii_digit()));
    format!("{}.{extension}", own.unwrap_or(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [(&str, &str); 11] = [
        ("ruizana_4821_90017_bot.py", "ruizana|4821|false|bot.py"),
        ("núñez_LATE_77_90020_my bot-1.py", "núñez|77|true|my bot.py"),
        ("team_2_4821_90017_bot.py", "team_2|4821|false|bot.py"),
        ("team_12_4821_90017_bot.py", "team_12|4821|false|bot.py"),
        ("lee_4821_90017_20241105_hw_3_11_a.py", "lee|4821|false|20241105_hw_3_11_a.py"),
        ("lee_77_90017_2024_hw.py", "lee|77|false|2024_hw.py"),
        ("lee_77_90017_a-0f8fad5b-d9cb-469f-a165-70867728950e.py", "lee|77|false|a.py"),
        ("lee_77_90017_tic-tac-toe.py", "lee|77|false|tic-tac-toe.py"),
        ("lee_LATE_77_text.html", "lee|77|true|text.html"),
        ("anon_x7Qp2_90017_bot-2.py", "anon_x7Qp2||false|bot.py"),
        ("LATE_anon_x7Qp2_link.html", "anon_x7Qp2||true|link.html"),
    ];

    #[test]
    fn the_user_is_found_among_other_numbers() {
        let canvas = CanvasNames::recognise(&NAMES.map(|(name, _)| name)).unwrap();
        for (name, parts) in NAMES {
            let ParsedName { owner, own_name, .. } = canvas.read(name).unwrap();
            let id = owner.id.unwrap_or_default();
            assert_eq!(format!("{}|{id}|{}|{own_name}", owner.name, owner.is_late), parts);
        }
    }

    #[test]
    fn loose_files_with_numbers_are_not_taken_for_canvas() {
        assert!(CanvasNames::recognise(&["hw_2024_01_ada.py"]).is_none());
        assert!(CanvasNames::recognise(&["hw_1_2_ada.py", "hw_1_3_bob.py"]).is_none());
        assert!(CanvasNames::recognise(&["ada_2024_11_hw.py", "bob_2024_11_hw.py"]).is_none());
        assert!(CanvasNames::recognise(&["a.py", "b.py", "c_2024_11_final.py"]).is_none());
    }
}
