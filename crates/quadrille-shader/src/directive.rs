//! Tells directives from WGSL, line by line.

use crate::{
    condition::{Condition, is_name_char, name},
    keywords::Axis,
};

#[derive(Clone, Debug)]
pub(crate) enum Line {
    Code(String),
    MultiCompile(Axis),
    SkipIf(Condition),
    If(Condition),
    Elif(Condition),
    Else,
    EndIf,
    Define(String),
    Include(String),
    Error(String),
}

impl Line {
    /// `comment_depth` carries open block comments from one line to the next.
    pub(crate) fn parse(text: &str, comment_depth: &mut usize) -> Result<Self, String> {
        let code = without_comments(text, comment_depth);
        let Some(directive) = code.trim().strip_prefix('#') else {
            return Ok(Self::Code(code));
        };
        Ok(match first_word(directive) {
            ("pragma", rest) => match first_word(rest) {
                ("multi_compile", choices) => Self::MultiCompile(axis(choices)?),
                ("skip_if", condition) => Self::SkipIf(Condition::parse(condition)?),
                (other, _) => {
                    return Err(format!("`{other}` is not `multi_compile` or `skip_if`"));
                }
            },
            ("if", condition) => Self::If(Condition::parse(condition)?),
            ("ifdef", keyword) => Self::If(Condition::Name(name(keyword)?)),
            ("ifndef", keyword) => Self::If(Condition::Not(Condition::Name(name(keyword)?).into())),
            ("elif", condition) => Self::Elif(Condition::parse(condition)?),
            ("else", "") => Self::Else,
            ("endif", "") => Self::EndIf,
            (word @ ("else" | "endif"), rest) => return Err(format!("`{rest}` follows #{word}")),
            ("define", keyword) => Self::Define(name(keyword)?),
            ("include", path) => {
                let path = path.strip_prefix('"').and_then(|path| path.strip_suffix('"'));
                Self::Include(path.ok_or("expected a file name in double quotes")?.to_owned())
            }
            ("error", message) => Self::Error(message.to_owned()),
            (other, _) => return Err(format!("#{other} is not a directive")),
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()));
    (word, rest.trim())
}

fn axis(choices: &str) -> Result<Axis, String> {
    if choices.is_empty() {
        return Err("multi_compile needs at least one keyword".to_owned());
    }
    let choice = |word: &str| {
        let is_blank = word.chars().all(|c| c == '_');
        if is_blank { Ok(None) } else { name(word).map(Some) }
    };
    choices.split_whitespace().map(choice).collect()
}

fn without_comments(mut text: &str, depth: &mut usize) -> String {
    let mut code = String::new();
    while let Some(next) = text.chars().next() {
        let taken = match (text.get(..2), *depth) {
            (Some("//"), 0) => break,
            (Some("/*"), _) => {
                *depth += 1;
                code.push(' ');
                2
            }
            (Some("*/"), 1..) => {
                *depth -= 1;
                2
            }
            _ => {
                if *depth == 0 {
                    code.push(next);
                }
                next.len_utf8()
            }
        };
        text = &text[taken..];
    }
    code
}
