//! The conditions of `#if`, `#elif` and `#pragma skip_if`.

const MAX_NESTING: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Constant(bool),
    Name(String),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Condition {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let condition = parser.any(0)?;
        if parser.rest.trim().is_empty() {
            Ok(condition)
        } else {
            Err(parser.expected("`&&` or `||`"))
        }
    }

    pub(crate) fn holds(&self, is_on: &impl Fn(&str) -> bool) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Name(name) => is_on(name),
            Self::Not(inner) => !inner.holds(is_on),
            Self::All(terms) => terms.iter().all(|term| term.holds(is_on)),
            Self::Any(terms) => terms.iter().any(|term| term.holds(is_on)),
        }
    }
}

pub(crate) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(crate) fn name(text: &str) -> Result<String, String> {
    if text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_name_char) {
        Ok(text.to_owned())
    } else {
        Err(format!("expected one keyword, found `{text}`"))
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn any(&mut self, depth: usize) -> Result<Condition, String> {
        let mut terms = vec![self.all(depth)?];
        while self.eat("||") {
            terms.push(self.all(depth)?);
        }
        Ok(Condition::Any(terms))
    }

    fn all(&mut self, depth: usize) -> Result<Condition, String> {
        let mut terms = vec![self.term(depth)?];
        while self.eat("&&") {
            terms.push(self.term(depth)?);
        }
        Ok(Condition::All(terms))
    }

    fn term(&mut self, depth: usize) -> Result<Condition, String> {
        if depth > MAX_NESTING {
            return Err(format!("the condition nests more than {MAX_NESTING} deep"));
        }
        if self.eat("!") {
            return Ok(Condition::Not(Box::new(self.term(depth + 1)?)));
        }
        if self.eat("(") {
            let inner = self.any(depth + 1)?;
            return if self.eat(")") { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        let end = self.rest.find(|c| !is_name_char(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        match word {
            "" => Err(self.expected("a keyword")),
            "0" | "1" => Ok(Condition::Constant(word == "1")),
            "defined" => self.term(depth + 1),
            _ => name(word).map(Condition::Name),
        }
    }

    /// Passes `token` if it comes next, and returns whether it did.
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what} before the end of the line"),
            rest => format!("expected {what}, found `{rest}`"),
        }
    }
}
