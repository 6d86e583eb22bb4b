//! Leaves indentation and comments out of the page's files. That is a third of their weight.

const CAST_START: &str = "/** @type ";
const COMMENT_END: &str = "*/";

/// Each comment must be one whole line.
pub(super) fn html(text: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("<!--"));
    lines.collect::<Vec<_>>().join("\n")
}

/// Leaves out the comments that have lines to themselves, and casts. No script may therefore hold a
/// string that runs over several lines.
pub(super) fn script_or_style(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_block = false;
    for line in text.lines() {
        let line = without_casts(line);
        let line = line.trim();
        if is_in_block || line.starts_with("/*") {
            is_in_block = !line.ends_with(COMMENT_END);
        } else if !line.is_empty() && !line.starts_with("//") {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

fn without_casts(mut line: &str) -> String {
    let mut kept = String::new();
    while let Some((before, cast)) = line.split_once(CAST_START)
        && let Some((_, after)) = cast.split_once(COMMENT_END)
    {
        kept.push_str(before);
        line = after.trim_start();
    }
    kept + line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_casts_go_and_code_stays() {
        let script = "/**\n * Why.\n */\n  // Why.\n  f(/** @type {A} */ (a), /** @type {B} */ (b));\n\
                      /** @type {C} */ (c).go();\n/** @type {{\n d: D }} */\nconst d = '//';";
        assert_eq!(script_or_style(script), "f((a), (b));\n(c).go();\nconst d = '//';\n");
    }
}
