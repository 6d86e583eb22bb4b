//! Files and folders that are nobody's homework, known by their names.

const MADE_BY_TOOLS: [&str; 6] =
    ["compiled", "__pycache__", "__macosx", "node_modules", "thumbs.db", "desktop.ini"];

/// The bulk of a Python environment that was handed in along with the code.
const ENVIRONMENTS: [&str; 5] = ["venv", "virtualenv", "site-packages", "conda-meta", "pyvenv.cfg"];

/// Why a file or a folder of this name is no player, if that is so.
pub fn why_no_player(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if name.starts_with('.') {
        Some("hidden")
    } else if name.ends_with(['~', '#']) || matches!(extension, "bak" | "orig" | "swp") {
        Some("a backup")
    } else if matches!(extension, "json" | "csv" | "yml" | "yaml" | "md") {
        Some("not code")
    } else if MADE_BY_TOOLS.contains(&name.as_str()) {
        Some("made by a tool")
    } else {
        None
    }
}

/// Whether no player needs it either, so that it is neither copied nor counted.
pub(super) fn is_clutter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.') || MADE_BY_TOOLS.iter().chain(&ENVIRONMENTS).any(|known| name == *known)
}
